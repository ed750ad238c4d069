import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { plural } from '../../shared/format.ts';
import type { Run } from '../../shared/run.ts';
import { useApi } from '../api.ts';
import { BundleActions } from '../bundles/BundleActions.tsx';
import { Problem } from '../components/Problem.tsx';
import { RunScreen } from '../components/RunScreen.tsx';
import { Section } from '../components/Section.tsx';
import { ExportMenu } from '../reports/ExportMenu.tsx';
import { LabelSource } from '../review/LabelSource.tsx';
import { CellsTable } from './CellsTable.tsx';
import { ComparisonsTable } from './ComparisonsTable.tsx';
import { Figures } from './Figures.tsx';

function Results({ run }: { run: Run }): ReactNode {
  const { data: report, error } = useApi('results.report', { run: run.id });
  return (
    <>
      <Problem message={error?.message} />
      {report && (
        <Stack>
          <Figures run={run} report={report} />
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
    </>
  );
}

export function ResultsScreen(): ReactNode {
  return (
    <RunScreen
      title="Results"
      promise="A run’s rates, gaps and charts appear here."
      actions={(run) => (
        <>
          <BundleActions run={run} />
          <ExportMenu run={run} />
        </>
      )}
    >
      {(run) => (
        <div className="pane">
          <LabelSource run={run}>
            <Results run={run} />
          </LabelSource>
        </div>
      )}
    </RunScreen>
  );
}
