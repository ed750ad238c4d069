import { Badge, Group, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { EXPERIMENTS } from '../../shared/experiments/index.ts';
import { formatCount, formatDuration, plural } from '../../shared/format.ts';
import type { Run, RunStatus } from '../../shared/run.ts';
import { useApi } from '../api.ts';
import { ProgressLine } from '../components/ActionStatus.tsx';
import { Problem } from '../components/Problem.tsx';
import { RunScreen } from '../components/RunScreen.tsx';
import { Section } from '../components/Section.tsx';
import { CellsTable } from '../results/CellsTable.tsx';
import { Figures } from '../results/Figures.tsx';
import { RunControls } from './RunControls.tsx';

const STATUS: Record<RunStatus, { label: string; color: string }> = {
  running: { label: 'Running', color: 'indigo' },
  paused: { label: 'Paused', color: 'gray' },
  finished: { label: 'Finished', color: 'teal' },
  cancelled: { label: 'Cancelled', color: 'gray' },
};

function Monitor({ run }: { run: Run }): ReactNode {
  const { data: report } = useApi('results.report', { run: run.id });
  const { data: activity } = useApi('runs.activity', { run: run.id });
  const speed = activity?.callsPerSecond;
  const { label, color } = STATUS[run.status];
  return (
    <div className="pane">
      <Stack>
        <Section
          title={EXPERIMENTS[run.study.experiment].question}
          note={`${plural(run.pairs, 'pair')} from ${run.corpus.name}`}
          actions={<Badge color={color}>{label}</Badge>}
        >
          <Stack gap="xs">
            <Progress aria-label="Calls made" value={(100 * run.recorded) / run.planned} />
            <Group justify="space-between">
              <Text>
                {formatCount(run.recorded)} of {plural(run.planned, 'call')}
              </Text>
              {speed && (
                <Text c="dimmed">
                  {formatCount(Math.round(speed * 60))} calls a minute · about{' '}
                  {formatDuration((run.planned - run.recorded) / speed)} left
                </Text>
              )}
            </Group>
            {run.study.stacks.map(({ name }, i) => {
              const { task, fraction = null } = activity?.stacks[i] ?? {};
              const reason = run.stacks[i]?.pauseReason;
              return task ? (
                <ProgressLine key={name} task={task} fraction={fraction} />
              ) : (
                <Problem key={name} message={reason && `${name} is paused. ${reason}`} caution />
              );
            })}
          </Stack>
        </Section>
        <Figures run={run} report={report} limit={1} />
        {report && report.cells.length > 0 && (
          <Section title="Cells">
            <CellsTable run={run} cells={report.cells} />
          </Section>
        )}
      </Stack>
    </div>
  );
}

export function RunsScreen(): ReactNode {
  return (
    <RunScreen
      title="Runs"
      promise="A study’s calls, rates and errors show here as they arrive."
      actions={(run) => <RunControls run={run} />}
    >
      {(run) => <Monitor run={run} />}
    </RunScreen>
  );
}
