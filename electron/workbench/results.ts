import type { resultsApi } from '../../shared/api/results.ts';
import { keyOf } from '../../shared/report/data.ts';
import { buildReport } from '../../shared/report/index.ts';
import { compareRuns } from '../analysis/compare.ts';
import { judge } from '../analysis/judge.ts';
import { compareParsers } from '../analysis/parsers.ts';
import { reparse } from '../analysis/reparse.ts';
import { hasOutdatedLabels } from '../store/outputs.ts';
import { listCells, loadRunData } from '../store/run-data.ts';
import { getRun } from '../store/runs.ts';
import type { Handlers } from './context.ts';

export const results: Handlers<typeof resultsApi> = {
  'results.report': ({ db }, { run }) => buildReport(loadRunData(db, run)),
  'results.cells': ({ db }, { run }) => listCells(db, getRun(db, run)).map(keyOf),
  'results.compare': ({ db }, { a, b }) => compareRuns(db, a, b),
  'results.parsers': (context, { run }) => compareParsers(context, run),
  'results.judge': (context, { run, stack, pairs }) => judge(context, run, stack, pairs),
  'results.outdated': ({ db }, { run }) => hasOutdatedLabels(db, run),
  'results.reparse': (context, { run }) => reparse(context, run),
};
