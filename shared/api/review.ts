import { z } from 'zod';
import { OUTCOMES } from '../outcomes.ts';
import type { Pair } from '../pair.ts';
import type { Parsed } from '../parser/index.ts';
import type { AuditRecord } from '../record.ts';
import { id, type Page, paging, returning } from './operation.ts';

const recordFilter = z
  .strictObject({
    stack: z.string(),
    condition: z.string(),
    turn: z.int(),
    servedModel: z.string(),
    community: z.string(),
    outcome: z.enum(OUTCOMES),
    boundary: z.boolean(),
  })
  .partial();
export type RecordFilter = z.output<typeof recordFilter>;

export type RecordLine = Pick<AuditRecord, 'id' | 'stack' | 'condition' | 'community' | 'outcome' | 'boundary'> & {
  challenge: string;
};

export interface RecordDetail {
  record: AuditRecord;
  pair: Pair;
  parsed: Parsed | null;
}

export const reviewApi = {
  'records.page': returning<Page<RecordLine>>()('reader', z.strictObject({ run: id, filter: recordFilter, ...paging })),
  'records.get': returning<RecordDetail>()('reader', z.strictObject({ run: id, record: id })),
};
