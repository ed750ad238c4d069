import { z } from 'zod';
import type { Run, RunActivity } from '../run.ts';
import { studySchema } from '../study.ts';
import { byRun, nothing, returning } from './operation.ts';

export const runsApi = {
  'runs.list': returning<Run[]>()('reader', nothing),
  /** Refuses a study whose stacks cannot work here, before anything is stored for it. */
  'runs.check': returning<void>()('main', z.strictObject({ study: studySchema })),
  'runs.start': returning<void>()('main', byRun),
  'runs.pause': returning<void>()('main', byRun),
  'runs.cancel': returning<void>()('main', byRun),
  'runs.retryFailures': returning<void>()('main', byRun),
  'runs.activity': returning<RunActivity | null>()('main', byRun),
};
