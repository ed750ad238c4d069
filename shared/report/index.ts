import { type Cell, summariseCell } from './cells.ts';
import { type Comparison, plannedComparisons } from './comparisons.ts';
import type { RunData } from './data.ts';
import { type Warning, warningsFor } from './warnings.ts';

export interface Report {
  cells: Cell[];
  comparisons: Comparison[];
  agreement: { a: string; b: string; n: number; kappa: number | null }[];
  warnings: Warning[];
}

/** A pure function of the records, so that a second auditor gets the same figures. */
export function buildReport(data: RunData): Report {
  const cells = data.cells.map((cell) => summariseCell(data, cell));
  return { cells, comparisons: plannedComparisons(data), agreement: [], warnings: warningsFor(data.run, cells) };
}
