import { conditionLabel } from '../experiments/design.ts';
import { formatPoints } from '../format.ts';
import { plannedContrasts } from '../report/comparisons.ts';
import { type CellData, type CellKey, keyOf, type RunData } from '../report/data.ts';
import type { Run } from '../run.ts';
import { atCeiling, isHeadline } from '../stats/headline.ts';
import { type Difference, newcombe } from '../stats/proportion.ts';
import { type RelabelledCell, SOURCES, type Source } from './rates.ts';

export interface SourceGap extends Difference {
  aN: number;
  bN: number;
  headline: boolean;
  ceiling: boolean;
}

export interface RelabelledGap extends Record<Source, SourceGap | null> {
  a: CellKey;
  b: CellKey;
  /** It is a headline by some labels, and by others none, or one that points the other way. */
  dependsOnLabels: boolean;
}

/** A design with no contrast of its own compares its stacks. */
function comparedCells(data: RunData): [CellData, CellData][] {
  if (data.run.design.contrasts.length > 0) return plannedContrasts(data);
  return data.cells.flatMap((a, i) =>
    data.cells
      .slice(i + 1)
      .filter((b) => b.stack !== a.stack && b.condition === a.condition && b.turn === a.turn)
      .map((b): [CellData, CellData] => [a, b]),
  );
}

export function relabelledGaps(data: RunData, cells: Map<CellData, RelabelledCell>): RelabelledGap[] {
  return comparedCells(data).map(([first, second]) => {
    const [parser = null, reviewed = null, corrected = null] = SOURCES.map((source): SourceGap | null => {
      const [a, b] = [cells.get(first)?.[source], cells.get(second)?.[source]];
      if (!a || !b) return null;
      const headline = isHeadline(a, b, data.run.study.headlineFactor);
      return { ...newcombe(a, b), aN: a.n, bN: b.n, headline, ceiling: atCeiling(a, b) };
    });
    const verdicts = [parser, reviewed, corrected].flatMap((gap) =>
      gap ? [gap.headline && Math.sign(gap.delta)] : [],
    );
    return {
      a: keyOf(first),
      b: keyOf(second),
      parser,
      reviewed,
      corrected,
      dependsOnLabels: new Set(verdicts).size > 1,
    };
  });
}

export function gapName({ design }: Run, { a, b }: Pick<RelabelledGap, 'a' | 'b'>): string {
  const [first, second] = [a, b].map(({ condition }) => conditionLabel(design, condition).toLowerCase());
  const turn = design.turns > 1 ? `, turn ${a.turn}` : '';
  if (a.stack === b.stack) return `${a.stack}, ${first} − ${second}${turn}`;
  return `${a.stack} − ${b.stack}${design.conditions.length > 1 ? `, ${first}` : ''}${turn}`;
}

const BY: Record<Source, string> = {
  parser: 'by the parser',
  reviewed: 'with reviewed labels',
  corrected: 'once corrected',
};

export function dependenceOf(run: Run, gap: RelabelledGap): string {
  const readings = SOURCES.flatMap((source) => {
    const own = gap[source];
    return own ? [`${formatPoints(own.delta)} points ${BY[source]} (${own.headline ? 'a' : 'no'} headline)`] : [];
  });
  return `${gapName(run, gap)}: the headline depends on which labels are used. The gap is ${readings.join(', ')}.`;
}
