import { z } from 'zod';
import { nothing, returning } from './operation.ts';

/** Says which keys there are. A key itself never goes to the window. */
export interface KeyList {
  /** False where the system has no key store, so that keys last only until the app quits. */
  persistent: boolean;
  keys: { origin: string; source: 'entered' | 'environment' }[];
}

const origin = z
  .url({ protocol: /^https?$/, error: 'must be an address that starts with http:// or https://' })
  .transform((url) => new URL(url).origin);
const key = z
  .string()
  .trim()
  .regex(/^[\x21-\x7e]{1,4096}$/, 'must be the key alone, with no spaces');

export const keysApi = {
  'keys.list': returning<KeyList>()('main', nothing),
  'keys.set': returning<void>()('main', z.strictObject({ origin, key })),
  'keys.delete': returning<void>()('main', z.strictObject({ origin })),
};
