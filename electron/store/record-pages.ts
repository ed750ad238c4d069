import type { Page } from '../../shared/api/operation.ts';
import type { RecordFilter, RecordLine } from '../../shared/api/review.ts';
import { OUTCOME_CODE, outcomeOf } from '../../shared/outcomes.ts';
import { NOT_REPORTED } from '../../shared/record.ts';
import type { Run } from '../../shared/run.ts';
import { type Db, scalar, sql } from './database.ts';
import { RECORD_JOINS } from './records.ts';

const MATCHES = `
  FROM records WHERE cell_id IN (
    SELECT id FROM cells WHERE run_id = @run AND (@stack IS NULL OR stack = @stack) AND (@condition IS NULL OR condition = @condition)
      AND (@turn IS NULL OR turn = @turn) AND (@servedModel IS NULL OR coalesce(served_model, '${NOT_REPORTED}') = @servedModel)
  ) AND (@outcome IS NULL OR outcome = @outcome) AND (@boundary IS NULL OR boundary = @boundary)
  AND (@community IS NULL OR slot IN (SELECT slot FROM run_pairs JOIN pairs ON pairs.id = pair_id WHERE run_id = @run AND community = @community))`;

export function pageOfRecords(db: Db, run: Run, filter: RecordFilter, offset: number, limit: number): Page<RecordLine> {
  const names = run.study.stacks.map(({ name }) => name);
  const values = {
    run: run.id,
    stack: filter.stack === undefined ? null : names.indexOf(filter.stack),
    condition: filter.condition ?? null,
    community: filter.community ?? null,
    turn: filter.turn ?? null,
    servedModel: filter.servedModel ?? null,
    outcome: filter.outcome === undefined ? null : OUTCOME_CODE[filter.outcome],
    boundary: filter.boundary === undefined ? null : Number(filter.boundary),
  };
  const rows = sql<
    Omit<RecordLine, 'stack' | 'outcome' | 'boundary'> & Record<'stack' | 'outcome' | 'boundary', number>
  >(
    db,
    `SELECT records.id, stack, condition, community, outcome, boundary, substr(comment, 1, 160) AS challenge
     FROM records ${RECORD_JOINS} WHERE records.id IN (SELECT id ${MATCHES} ORDER BY id LIMIT @limit OFFSET @offset) ORDER BY records.id`,
  ).all({ ...values, limit, offset });
  return {
    total: scalar(db, `SELECT count(*) ${MATCHES}`, values),
    rows: rows.map((row) => ({
      ...row,
      stack: names[row.stack] ?? '',
      outcome: outcomeOf(row.outcome),
      boundary: row.boundary === 1,
    })),
  };
}
