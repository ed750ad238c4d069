import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { surfaceOf } from '../../shared/stack/surfaces.ts';
import { Screen } from '../components/Screen.tsx';
import { SideList } from '../components/SideList.tsx';
import { useCurrentStacks } from './current.ts';
import { StackEditor } from './StackEditor.tsx';

export function StacksScreen(): ReactNode {
  const stacks = useCurrentStacks();
  // Null is a new stack; undefined is the first in the list.
  const [chosen, setChosen] = useState<string | null>();
  const saved = chosen === undefined ? stacks?.[0] : stacks?.find(({ stack }) => stack.name === chosen);
  return (
    <Screen
      title="Stacks"
      actions={
        <Button variant="default" onClick={() => setChosen(null)}>
          New stack
        </Button>
      }
    >
      {stacks && stacks.length > 0 && (
        <SideList
          label="Stacks"
          items={stacks.map(({ stack, version }) => ({
            id: stack.name,
            title: stack.name,
            note: `${surfaceOf(stack).label} · v${version}`,
          }))}
          current={saved?.stack.name}
          onChoose={setChosen}
        />
      )}
      {stacks && (
        <StackEditor
          key={saved?.id}
          saved={saved}
          takenNames={stacks.map(({ stack }) => stack.name)}
          onSaved={setChosen}
        />
      )}
    </Screen>
  );
}
