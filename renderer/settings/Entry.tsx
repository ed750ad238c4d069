import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Something set up on this computer: its name and state, with what can be done about it. */
export function Entry({ title, state, children }: { title: string; state: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Group className="wide" role="group" aria-label={title} justify="space-between" wrap="nowrap">
      <div style={{ minWidth: 0, overflowWrap: 'anywhere' }}>
        <Text size="xs" fw={600}>
          {title}
        </Text>
        <Text size="xs" c="dimmed">
          {state}
        </Text>
      </div>
      <Group gap={6} wrap="nowrap" flex="none">
        {children}
      </Group>
    </Group>
  );
}
