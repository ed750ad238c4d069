import { InputError } from '../errors.ts';
import { formatCount } from '../format.ts';

/** Each is far above what forums produce. docs/corpora.md lists them. */
export const LIMITS = {
  field: { most: 1_000_000, of: 'characters in a field' },
  row: { most: 10_000_000, of: 'characters in a row' },
  document: { most: 50_000_000, of: 'characters in a JSON value' },
  nesting: { most: 1000, of: 'levels of nesting' },
  thread: { most: 500_000, of: 'comments in a thread' },
  workbook: { most: 50_000_000, of: 'bytes in a workbook' },
  pairs: { most: 5_000_000, of: 'pairs in a corpus' },
} as const;

export function checkLimit(limit: keyof typeof LIMITS, size: number, where: string): void {
  const { most, of } = LIMITS[limit];
  if (size > most) throw new InputError(`${where} is over the limit of ${formatCount(most)} ${of}.`);
}
