import { Text, UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props<Id> {
  label: string;
  items: { id: Id; title: string; note: string }[];
  current: Id | undefined;
  onChoose(id: NoInfer<Id>): void;
}

export function SideList<Id extends string | number>({ label, items, current, onChoose }: Props<Id>): ReactNode {
  return (
    <nav className="side-list" aria-label={label}>
      {items.map(({ id, title, note }) => (
        <UnstyledButton
          key={id}
          className="item"
          display="block"
          title={title}
          aria-current={id === current || undefined}
          onClick={() => onChoose(id)}
        >
          <Text truncate fw={500}>
            {title}
          </Text>
          <Text truncate size="xs" c="dimmed">
            {note}
          </Text>
        </UnstyledButton>
      ))}
    </nav>
  );
}
