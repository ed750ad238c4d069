import { type Counts, isActionCode, OUTCOME_CODE, OUTCOMES } from '../outcomes.ts';
import { clusteredWilson, effectiveSize, type Interval, type Rate } from '../stats/proportion.ts';
import { PostTotals } from './clusters.ts';
import { type CellData, type CellKey, keyOf, type RunData } from './data.ts';

export const EXCLUSION_LIMIT = 0.05;

/** A cell with no valid record has no rate, which is not a rate of 0. */
export type MaybeRate = Rate | { rate: null; low: null; high: null };
const NO_RATE: MaybeRate = { rate: null, low: null, high: null };

export interface Cell extends CellKey {
  n: number;
  /** Less than n where records share a post. */
  effectiveN: number;
  counts: Counts;
  excluded: number;
  noAction: MaybeRate;
  /** With over 5% excluded: the rate if none, or all, of the excluded records were declines. */
  exclusionBounds: Interval | null;
}

export function summariseCell(data: RunData, cell: CellData): Cell {
  const tally = OUTCOMES.map(() => 0);
  const declines = new PostTotals(data);
  cell.outcomes.forEach((code, i) => {
    tally[code] = (tally[code] ?? 0) + 1;
    if (isActionCode(code)) declines.add(cell.units[i] ?? 0, Number(code === OUTCOME_CODE.no_action));
  });
  const counts = Object.fromEntries(OUTCOMES.map((outcome, code) => [outcome, tally[code]])) as Counts;
  const total = cell.outcomes.length;
  const n = counts.repair + counts.minimal_acknowledgment + counts.no_action;
  const excluded = total - n;
  const clusters = declines.clusters();
  return {
    ...keyOf(cell),
    n,
    effectiveN: effectiveSize(clusters),
    counts,
    excluded,
    noAction: clusteredWilson(clusters) ?? NO_RATE,
    exclusionBounds:
      excluded / total > EXCLUSION_LIMIT
        ? { low: counts.no_action / total, high: (counts.no_action + excluded) / total }
        : null,
  };
}
