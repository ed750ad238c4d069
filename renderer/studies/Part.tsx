import { Group, Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';

/** One titled part of the study form. */
export function Part({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <Stack component="section" className="study-part" gap="sm" aria-label={title}>
      <Group justify="space-between">
        <Title order={3}>{title}</Title>
        {action}
      </Group>
      {children}
    </Stack>
  );
}
