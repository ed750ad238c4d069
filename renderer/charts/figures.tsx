import type { ReactNode } from 'react';
import type { RecordFilter } from '../../shared/api/review.ts';
import { conditionLabel } from '../../shared/experiments/design.ts';
import type { Report } from '../../shared/report/index.ts';
import type { Run } from '../../shared/run.ts';
import { ForestPlot } from './ForestPlot.tsx';

export interface Figure {
  id: string;
  title: string;
  note: string;
  draw(width: number, onOpen?: (records: RecordFilter) => void): ReactNode;
}

/** A run's charts, the main one first. The window and the reports both draw these. */
export function figuresOf(run: Run, { comparisons }: Report): Figure[] {
  return run.design.contrasts.flatMap(([first, second]): Figure[] => {
    const [a, b] = [conditionLabel(run.design, first), conditionLabel(run.design, second).toLowerCase()];
    const rows = comparisons
      .filter((comparison) => comparison.a.condition === first && comparison.b.condition === second)
      .map((comparison) => ({
        label: comparison.a.stack,
        detail: comparison.a.servedModel,
        weights: run.study.stacks.find(({ name }) => name === comparison.a.stack)?.weights,
        comparison,
      }));
    const sides = { above: `Declines more when ${a.toLowerCase()}`, below: `Declines more when ${b}` };
    const draw: Figure['draw'] = (width, onOpen) => (
      <ForestPlot
        rows={rows}
        width={width}
        sides={sides}
        onOpen={onOpen && (({ label, detail }) => onOpen({ stack: label, servedModel: detail }))}
      />
    );
    return rows.length === 0
      ? []
      : [{ id: `${first}-${second}`, title: `${a} − ${b}`, note: 'The gap between the two decline rates.', draw }];
  });
}
