import type { RunData } from '../report/data.ts';

/** People's labels on a run's records, and how those records were chosen. */
export type ReviewData = Record<string, never>;

export interface ReviewFigures {
  agreement: { a: string; b: string; n: number; kappa: number | null }[];
}

export const reviewFigures = (_data: RunData): ReviewFigures => ({ agreement: [] });
