import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { plural } from '../../shared/format.ts';
import type { Run } from '../../shared/run.ts';
import { sum } from '../../shared/stats/proportion.ts';
import { useAction, useApi } from '../api.ts';
import { showRun } from '../navigation.ts';

export function RunControls({ run: { id, status } }: { run: Run }): ReactNode {
  const [action, cancelling] = [useAction(), useAction()];
  const failures = sum(useApi('results.report', { run: id }).data?.cells ?? [], (cell) => cell.counts.error);
  const control = (label: string, name: 'runs.start' | 'runs.pause' | 'runs.retryFailures'): ReactNode => (
    <Button variant="default" disabled={action.busy} onClick={() => action.run((call) => call(name, { run: id }))}>
      {label}
    </Button>
  );
  return (
    <>
      {status === 'running' && control(action.busy ? 'Pausing…' : 'Pause', 'runs.pause')}
      {status === 'paused' && control('Resume', 'runs.start')}
      {status !== 'running' && failures > 0 && control(`Retry ${plural(failures, 'failure')}`, 'runs.retryFailures')}
      {(status === 'running' || status === 'paused') && (
        <Button variant="default" onClick={() => cancelling.run((call) => call('runs.cancel', { run: id }))}>
          Cancel run
        </Button>
      )}
      <Button onClick={() => showRun(id, 'results')}>See results</Button>
    </>
  );
}
