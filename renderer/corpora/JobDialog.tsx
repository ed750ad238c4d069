import { Button, Group, Modal, Stack } from '@mantine/core';
import type { FormEvent, ReactNode } from 'react';
import { type Call, useAction } from '../api.ts';
import { ActionStatus } from '../components/ActionStatus.tsx';

interface Props {
  title: string;
  /** The button that starts the job. */
  verb: string;
  ready?: boolean;
  destructive?: boolean;
  size?: number;
  /** Stands at the left of the buttons. */
  aside?: ReactNode;
  work(call: Call): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** A form that starts a job, and stays open with its progress until the job ends. */
export function JobDialog(props: Props): ReactNode {
  const { title, verb, ready = true, destructive, size = 520, aside, work, onClose, children } = props;
  const action = useAction({ inline: true });
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (ready && !action.busy) void action.run(work);
  }
  return (
    <Modal opened title={title} size={size} onClose={() => !action.busy && onClose()}>
      <Stack component="form" gap="sm" onSubmit={submit}>
        <Stack className="corpus-dialog-body" gap="sm" inert={action.busy}>
          {children}
        </Stack>
        <ActionStatus action={action} />
        {!action.busy && (
          <Group gap="xs">
            {aside}
            <Button variant="default" ml="auto" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" color={destructive ? 'red.9' : undefined} disabled={!ready}>
              {verb}
            </Button>
          </Group>
        )}
      </Stack>
    </Modal>
  );
}
