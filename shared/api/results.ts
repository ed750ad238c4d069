import type { Report } from '../report/index.ts';
import { byRun, returning } from './operation.ts';

export const resultsApi = {
  'results.report': returning<Report>()('reader', byRun),
};
