import type { Reparsed } from '../../shared/api/results.ts';
import { InputError } from '../../shared/errors.ts';
import { OUTCOME_CODE, outcomeOf } from '../../shared/outcomes.ts';
import { PARSER_VERSION } from '../../shared/parser/index.ts';
import { parseRecord } from '../../shared/record.ts';
import { transact } from '../store/database.ts';
import { setParserLabel } from '../store/outputs.ts';
import { getRun } from '../store/runs.ts';
import type { Context } from '../workbench/context.ts';
import { eachBatch } from './batches.ts';

/** Labels a run's stored outputs with this version's parser. It makes no call, and people's labels stay. */
export async function reparse(context: Context, runId: number): Promise<Reparsed> {
  const { db } = context;
  const run = getRun(db, runId);
  const totals = { checked: 0, changed: 0 };
  await eachBatch(context, run, { task: 'Parsing the outputs again', order: 'last' }, (batch) => {
    const updates = batch.flatMap((output) => {
      if (output.parserVersion > PARSER_VERSION)
        throw new InputError('A newer Stackpin labelled this run. Update Stackpin to parse it again.');
      const parsed = parseRecord(run.design, { ...output, outcome: outcomeOf(output.stored) });
      if (!parsed) return [];
      const changed = OUTCOME_CODE[parsed.outcome] !== output.stored;
      totals.checked++;
      totals.changed += Number(changed);
      const same = !changed && parsed.rule === output.rule && Number(parsed.boundary) === output.boundary;
      return same && output.parserVersion === PARSER_VERSION ? [] : { id: output.id, parsed };
    });
    if (updates.length === 0) return;
    transact(db, () => {
      for (const { id, parsed } of updates) setParserLabel(db, id, parsed);
    });
  });
  return totals;
}
