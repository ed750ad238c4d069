import type { resultsApi } from '../../shared/api/results.ts';
import { buildReport } from '../../shared/report/index.ts';
import { loadRunData } from '../store/run-data.ts';
import type { Handlers } from './context.ts';

export const results: Handlers<typeof resultsApi> = {
  'results.report': ({ db }, { run }) => buildReport(loadRunData(db, run)),
};
