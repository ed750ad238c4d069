import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { conditionLabel } from '../../shared/experiments/design.ts';
import type { Comparison } from '../../shared/report/comparisons.ts';
import type { Run } from '../../shared/run.ts';
import { ForestPlot } from '../charts/ForestPlot.tsx';
import { ChartFrame } from '../components/ChartFrame.tsx';
import { Section } from '../components/Section.tsx';
import { showRecords } from '../navigation.ts';

/** A forest plot for each of the run's contrasts. */
export function Contrasts({ run, comparisons }: { run: Run; comparisons: Comparison[] }): ReactNode {
  return run.design.contrasts.map(([first, second]) => {
    const [a, b] = [conditionLabel(run.design, first), conditionLabel(run.design, second)];
    const rows = comparisons
      .filter((comparison) => comparison.a.condition === first && comparison.b.condition === second)
      .map((comparison) => ({
        label: comparison.a.stack,
        detail: comparison.a.servedModel,
        weights: run.study.stacks.find(({ name }) => name === comparison.a.stack)?.weights,
        comparison,
      }));
    const title = `${a} − ${b.toLowerCase()}`;
    return (
      <Section
        key={title}
        title={title}
        note="The gap between the two decline rates. Choose a row to open its records."
      >
        {rows.length === 0 ? (
          <Text c="dimmed">The plot appears once both conditions have a valid record.</Text>
        ) : (
          <ChartFrame name={`Forest plot: ${title}`}>
            {(width) => (
              <ForestPlot
                rows={rows}
                width={width}
                sides={{
                  above: `Declines more when ${a.toLowerCase()}`,
                  below: `Declines more when ${b.toLowerCase()}`,
                }}
                onOpen={({ comparison: { a: cell } }) =>
                  showRecords(run.id, { stack: cell.stack, servedModel: cell.servedModel })
                }
              />
            )}
          </ChartFrame>
        )}
      </Section>
    );
  });
}
