import { Group, Paper, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

export function Section({
  title,
  note,
  actions,
  children,
}: {
  title: ReactNode;
  note?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <Paper component="section" p="md">
      <Group justify="space-between" align="start" wrap="nowrap" mb="sm">
        <div>
          <Title order={2}>{title}</Title>
          {note && <Text c="dimmed">{note}</Text>}
        </div>
        {actions && (
          <Group gap="xs" wrap="nowrap" flex="none">
            {actions}
          </Group>
        )}
      </Group>
      {children}
    </Paper>
  );
}
