import type { HandlersOf } from '../../shared/api/index.ts';
import type { Operation, Progress } from '../../shared/api/operation.ts';
import type { Execution } from '../runs/execution.ts';
import type { Db } from '../store/database.ts';

export interface Context {
  db: Db;
  signal: AbortSignal;
  progress(progress: Progress): void;
  /** The runs that this thread owns, by id. */
  executions: Map<number, Execution>;
}

export type Handlers<Api extends Record<string, Operation>> = HandlersOf<Api, Context>;
