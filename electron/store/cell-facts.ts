import { NOT_REPORTED } from '../../shared/record.ts';
import { type Db, sql } from './database.ts';

/** The records of one cell that share an outcome. */
export interface CellFacts {
  cell: number;
  stack: number;
  condition: string;
  turn: number;
  servedModel: string;
  outcome: number;
  records: number;
  first: number;
  last: number;
  /** Separated by commas. */
  parserVersions: string;
}

export const cellFacts = (db: Db, runId: number): CellFacts[] =>
  sql<Pick<CellFacts, 'cell' | 'stack' | 'condition' | 'turn' | 'servedModel'>>(
    db,
    'SELECT id AS cell, stack, condition, turn, coalesce(served_model, ?) AS servedModel FROM cells WHERE run_id = ? ORDER BY servedModel',
  )
    .all(NOT_REPORTED, runId)
    .flatMap((cell) =>
      sql<Omit<CellFacts, keyof typeof cell>>(
        db,
        `SELECT outcome, count(*) AS records, min(created_at) AS first, max(created_at) AS last,
           group_concat(DISTINCT parser_version) AS parserVersions
         FROM records WHERE cell_id = ? GROUP BY outcome`,
      )
        .all(cell.cell)
        .map((facts) => ({ ...cell, ...facts })),
    );
