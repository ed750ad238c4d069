import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { IconStack2 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { EXPERIMENTS } from '../../shared/experiments/index.ts';
import { formatDate } from '../../shared/format.ts';
import type { Run } from '../../shared/run.ts';
import { useApi } from '../api.ts';
import { Empty } from '../components/Empty.tsx';
import { Problem } from '../components/Problem.tsx';
import { Screen } from '../components/Screen.tsx';
import { go, showRun } from '../navigation.ts';
import { Figures } from '../results/Figures.tsx';
import { FirstAudit } from './FirstAudit.tsx';

function Latest({ run }: { run: Run }): ReactNode {
  const { data: report } = useApi('results.report', { run: run.id });
  return (
    <Stack className="pane">
      <Group justify="space-between">
        <div>
          <Title order={2}>{EXPERIMENTS[run.study.experiment].question}</Title>
          <Text c="dimmed">
            {run.study.name} · {formatDate(run.createdAt)}
          </Text>
        </div>
        <Button variant="default" onClick={() => showRun(run.id, 'results')}>
          See results
        </Button>
      </Group>
      <Figures run={run} report={report} limit={1} />
      {report?.warnings.map(({ message }) => (
        <Problem key={message} message={message} caution />
      ))}
    </Stack>
  );
}

export function OverviewScreen(): ReactNode {
  const { data: runs } = useApi('runs.list', undefined);
  return (
    <Screen title="Overview">
      {runs?.[0] && <Latest run={runs[0]} />}
      {runs?.length === 0 && (
        <Empty
          icon={IconStack2}
          title="Would your agent do the same thing again?"
          text="Stackpin pins the model, provider and prompt behind a forum agent, runs it on matched posts, and shows which setting moves how often it declines to answer."
        >
          <FirstAudit />
          <Button size="sm" variant="default" onClick={() => go('corpora')}>
            Import your own pairs
          </Button>
        </Empty>
      )}
    </Screen>
  );
}
