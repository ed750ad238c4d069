import { Button, Group, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Progress as Step } from '../../shared/api/operation.ts';
import type { Action } from '../api.ts';
import { Problem } from './Problem.tsx';

export function ProgressLine({ task, fraction }: Step): ReactNode {
  return (
    <Stack gap={4} flex={1}>
      <Text size="xs" c="dimmed">
        {task}
        {fraction !== null && ` · ${Math.floor(fraction * 100)}%`}
      </Text>
      <Progress aria-label={task} value={(fraction ?? 1) * 100} animated={fraction === null} size="sm" />
    </Stack>
  );
}

/** A long action's progress with Cancel, or its failure. */
export function ActionStatus({ action }: { action: Action }): ReactNode {
  if (!action.busy) return <Problem message={action.error} />;
  return (
    <Group align="end">
      <ProgressLine {...(action.progress ?? { task: 'Starting', fraction: null })} />
      <Button variant="default" onClick={action.cancel}>
        Cancel
      </Button>
    </Group>
  );
}
