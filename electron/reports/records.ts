import type { AuditRecord } from '../../shared/record.ts';
import { csvRow } from './csv.ts';

export const RECORD_FORMATS = ['jsonl', 'csv'] as const;
export type RecordFormat = (typeof RECORD_FORMATS)[number];

const COLUMNS: (keyof AuditRecord)[] = [
  'id',
  'stack',
  'condition',
  'pair',
  'replicate',
  'turn',
  'platform',
  'community',
  'prompt',
  'raw',
  'servedModel',
  'outcome',
  'boundary',
  'rule',
  'parserVersion',
  'error',
  'finishReason',
  'requestId',
  'inputTokens',
  'outputTokens',
  'milliseconds',
  'attempts',
  'createdAt',
];

export function* recordLines(records: Iterable<AuditRecord>, format: RecordFormat): Generator<string> {
  if (format === 'csv') yield csvRow(COLUMNS);
  for (const record of records) {
    yield format === 'csv' ? csvRow(COLUMNS.map((column) => record[column])) : `${JSON.stringify(record, COLUMNS)}\n`;
  }
}
