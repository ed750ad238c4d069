import type { RecordFilter } from '../api/review.ts';
import type { RunData } from '../report/data.ts';

/** One thing that a run shows, in plain words. */
export interface Statement {
  kind: 'headline' | 'too-small' | 'ceiling' | 'confounded' | 'flag' | 'description';
  /** The stack or stacks that it is about. */
  subject: string;
  text: string;
  /** The size of the effect as a fraction, for ranking. */
  size: number;
  /** The id of the figure that shows it. */
  figure: string;
  records: RecordFilter;
}

/** A table of formatted text, which the window and every report format can lay out. */
export interface ResultTable {
  title: string;
  columns: { header: string; numeric: boolean }[];
  rows: string[][];
}

export interface Analysis {
  statements: Statement[];
  tables: ResultTable[];
}

export const analyse = (_data: RunData): Analysis => ({ statements: [], tables: [] });
