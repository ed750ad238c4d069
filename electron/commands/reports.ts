import { type Command, Option } from 'commander';
import { RECORD_FORMATS, type RecordFormat, recordLines } from '../reports/records.ts';
import { iterateRecords } from '../store/records.ts';
import { getRun } from '../store/runs.ts';
import { perform } from '../workbench/index.ts';
import { print, runId, withWorkspace } from './support.ts';

export function addReportCommands(program: Command): void {
  program
    .command('records')
    .description("print a run's records")
    .argument('<run>', "the run's number", runId)
    .addOption(new Option('--format <format>').choices(RECORD_FORMATS).default('jsonl'))
    .action((run: number, { format }: { format: RecordFormat }) =>
      withWorkspace(program, async ({ db }) => {
        for (const line of recordLines(iterateRecords(db, getRun(db, run)), format)) await print(line);
      }),
    );

  program
    .command('report')
    .description("print a run's rates and comparisons")
    .argument('<run>', "the run's number", runId)
    .addOption(new Option('--format <format>').choices(['json']).default('json'))
    .action((run: number) =>
      withWorkspace(program, async (context) =>
        print(`${JSON.stringify(await perform(context, 'results.report', { run }), null, 2)}\n`),
      ),
    );
}
