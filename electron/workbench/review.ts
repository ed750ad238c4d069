import type { reviewApi } from '../../shared/api/review.ts';
import { parseRecord } from '../../shared/record.ts';
import { pairInSlot } from '../store/pairs.ts';
import { pageOfRecords } from '../store/record-pages.ts';
import { getRecord, slotOfRecord } from '../store/records.ts';
import { getRun } from '../store/runs.ts';
import type { Handlers } from './context.ts';

export const review: Handlers<typeof reviewApi> = {
  'records.page': ({ db }, { run, filter, offset, limit }) => pageOfRecords(db, getRun(db, run), filter, offset, limit),

  'records.get'({ db }, input) {
    const run = getRun(db, input.run);
    const record = getRecord(db, run, input.record);
    const parsed = parseRecord(run.design, record);
    return { record, pair: pairInSlot(db, input.run, slotOfRecord(db, record.id)), parsed };
  },
};
