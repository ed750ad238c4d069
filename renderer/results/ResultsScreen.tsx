import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { plural } from '../../shared/format.ts';
import type { Run } from '../../shared/run.ts';
import { useApi } from '../api.ts';
import { Problem } from '../components/Problem.tsx';
import { RunScreen } from '../components/RunScreen.tsx';
import { Section } from '../components/Section.tsx';
import { CellsTable } from './CellsTable.tsx';
import { ComparisonsTable } from './ComparisonsTable.tsx';
import { Contrasts } from './Contrasts.tsx';

function Results({ run }: { run: Run }): ReactNode {
  const { data: report, error } = useApi('results.report', { run: run.id });
  return (
    <div className="pane">
      <Problem message={error?.message} />
      {report && (
        <Stack>
          <Contrasts run={run} comparisons={report.comparisons} />
          {report.warnings.map(({ message }) => (
            <Problem key={message} message={message} caution />
          ))}
          <Section
            title="Rates"
            note={`${plural(run.pairs, run.corpus.modelWritten ? 'model-written pair' : 'pair')} from ${run.corpus.name}, labelled by the parser.`}
          >
            <CellsTable run={run} cells={report.cells} />
          </Section>
          {report.comparisons.length > 0 && (
            <Section title="Comparisons" note="In points.">
              <ComparisonsTable run={run} comparisons={report.comparisons} />
            </Section>
          )}
        </Stack>
      )}
    </div>
  );
}

export function ResultsScreen(): ReactNode {
  return (
    <RunScreen title="Results" promise="A run’s rates, gaps and charts appear here.">
      {(run) => <Results run={run} />}
    </RunScreen>
  );
}
