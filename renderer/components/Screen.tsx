import { Group, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  /** Stands beside the title, and says what the screen is showing. */
  subject?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Screen({ title, subject, actions, children }: Props): ReactNode {
  return (
    <div className="screen">
      <header className="screen-header">
        <Title order={1}>{title}</Title>
        {subject}
        <Group gap="xs" ml="auto" wrap="nowrap">
          {actions}
        </Group>
      </header>
      <div className="screen-body">{children}</div>
    </div>
  );
}
