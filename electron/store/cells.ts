import { type Db, scalar, sql, transact } from './database.ts';

export interface CellAddress {
  runId: number;
  stack: number;
  condition: string;
  turn: number;
  servedModel: string | null;
}

export function cellId(db: Db, address: CellAddress): number {
  return (
    scalar<number | undefined>(
      db,
      'SELECT id FROM cells WHERE run_id = @runId AND stack = @stack AND condition = @condition AND turn = @turn AND served_model IS @servedModel',
      address,
    ) ??
    scalar(
      db,
      'INSERT INTO cells (run_id, stack, condition, turn, served_model) VALUES (@runId, @stack, @condition, @turn, @servedModel) RETURNING id',
      address,
    )
  );
}

export const servingModel = (db: Db, runId: number, stack: number): string | null =>
  scalar<string | null>(db, 'SELECT serving FROM run_stacks WHERE run_id = ? AND position = ?', runId, stack);

/** Calls that failed before any model was named join the cells of the first one that is. */
export function setServingModel(db: Db, runId: number, stack: number, model: string): void {
  transact(db, () => {
    sql(db, 'UPDATE run_stacks SET serving = ? WHERE run_id = ? AND position = ?').run(model, runId, stack);
    sql(db, 'UPDATE cells SET served_model = ? WHERE run_id = ? AND stack = ? AND served_model IS NULL').run(
      model,
      runId,
      stack,
    );
  });
}

export const recordsOfStack = (db: Db, runId: number, stack: number): number =>
  scalar(
    db,
    'SELECT count(*) FROM records WHERE cell_id IN (SELECT id FROM cells WHERE run_id = ? AND stack = ?)',
    runId,
    stack,
  );

export const environmentOf = (db: Db, runId: number, stack: number): Record<string, string> =>
  JSON.parse(scalar<string>(db, 'SELECT environment FROM run_stacks WHERE run_id = ? AND position = ?', runId, stack));
