import { Button, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { type FormEvent, type ReactNode, useState } from 'react';
import { useAction } from '../api.ts';
import { ActionStatus } from '../components/ActionStatus.tsx';

const fileName = (path: string): string => path.replace(/^.*[\\/]/, '');

export function ImportDialog({ paths, onClose }: { paths: string[]; onClose(corpus?: number): void }): ReactNode {
  const [name, setName] = useState(fileName(paths[0] ?? '').replace(/\.\w+$/, ''));
  const action = useAction({ inline: true });
  function submit(event: FormEvent): void {
    event.preventDefault();
    void action.run(async (call) => onClose((await call('corpora.import', { paths, name })).id));
  }
  return (
    <Modal opened title="Import pairs" onClose={() => !action.busy && onClose()}>
      <Stack component="form" onSubmit={submit}>
        <Text c="dimmed">{paths.map(fileName).join(', ')}</Text>
        <TextInput label="Corpus name" data-autofocus value={name} onChange={({ target }) => setName(target.value)} />
        <ActionStatus action={action} />
        <Group justify="end">
          <Button type="submit" disabled={action.busy || !name.trim()}>
            Import
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
