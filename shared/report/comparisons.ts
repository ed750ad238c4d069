import { isActionCode, OUTCOME_CODE } from '../outcomes.ts';
import { atCeiling, isHeadline } from '../stats/headline.ts';
import { clusteredMcnemar, holm, pairedBootstrap } from '../stats/paired.ts';
import { type Difference, newcombe } from '../stats/proportion.ts';
import { summariseCell } from './cells.ts';
import { PostTotals } from './clusters.ts';
import { type CellData, type CellKey, keyOf, type RunData } from './data.ts';

/** The figures are null when no pair is valid in both cells. */
export interface Paired {
  n: number;
  aOnly: number;
  bOnly: number;
  delta: number | null;
  low: number | null;
  high: number | null;
  p: number | null;
}

export interface Comparison extends Difference {
  a: CellKey & { n: number };
  b: CellKey & { n: number };
  headline: boolean;
  ceiling: boolean;
  paired: Paired;
  /** `paired.p` after Holm's adjustment over the comparisons that are reported together. */
  holmP: number | null;
}

function pairUp(data: RunData, a: CellData, b: CellData): Paired {
  const declinedInB = new Int8Array(data.sample.posts.length * data.run.study.replicates).fill(-1);
  b.outcomes.forEach((code, i) => {
    if (isActionCode(code)) declinedInB[b.units[i] ?? 0] = Number(code === OUTCOME_CODE.no_action);
  });
  const leads = new PostTotals(data);
  let [n, aOnly, bOnly] = [0, 0, 0];
  a.outcomes.forEach((code, i) => {
    const unit = a.units[i] ?? 0;
    const other = declinedInB[unit] ?? -1;
    if (other < 0 || !isActionCode(code)) return;
    const lead = Number(code === OUTCOME_CODE.no_action) - other;
    leads.add(unit, lead);
    n++;
    if (lead > 0) aOnly++;
    if (lead < 0) bOnly++;
  });
  if (n === 0) return { n, aOnly, bOnly, delta: null, low: null, high: null, p: null };
  const clusters = leads.clusters().map(({ k, ...rest }) => ({ lead: k, ...rest }));
  return { n, aOnly, bOnly, ...pairedBootstrap(clusters), p: clusteredMcnemar(aOnly, bOnly, clusters) };
}

/** a − b, or null while either cell has no valid record. */
export function compareCells(data: RunData, a: CellData, b: CellData): Comparison | null {
  const [first, second] = [summariseCell(data, a), summariseCell(data, b)];
  if (first.noAction.rate === null || second.noAction.rate === null) return null;
  return {
    a: { ...keyOf(a), n: first.n },
    b: { ...keyOf(b), n: second.n },
    ...newcombe(first.noAction, second.noAction),
    headline: isHeadline(first.noAction, second.noAction, data.run.study.headlineFactor),
    ceiling: atCeiling(first.noAction, second.noAction),
    paired: pairUp(data, a, b),
    holmP: null,
  };
}

export function withHolm(comparisons: Comparison[]): Comparison[] {
  const adjusted = holm(comparisons.flatMap(({ paired }) => paired.p ?? []));
  return comparisons.map((comparison) => ({
    ...comparison,
    holmP: comparison.paired.p === null ? null : (adjusted.shift() ?? null),
  }));
}

/** The design's contrasts, each within one stack, turn and served model. */
export function plannedContrasts(data: RunData): [CellData, CellData][] {
  return data.run.design.contrasts.flatMap(([first, second]) =>
    data.cells
      .filter((a) => a.condition === first)
      .flatMap((a): [CellData, CellData][] => {
        const b = data.cells.find(
          (c) => c.condition === second && c.stack === a.stack && c.turn === a.turn && c.servedModel === a.servedModel,
        );
        return b ? [[a, b]] : [];
      }),
  );
}

export const plannedComparisons = (data: RunData): Comparison[] =>
  withHolm(plannedContrasts(data).flatMap(([a, b]) => compareCells(data, a, b) ?? []));
