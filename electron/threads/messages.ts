import type { EngineName, Reply } from '../../shared/api/index.ts';
import type { Progress } from '../../shared/api/operation.ts';
import { InputError, messageOf } from '../../shared/errors.ts';

export type ToWorker =
  | { type: 'call'; id: number; name: EngineName; input: unknown }
  | { type: 'cancel'; id: number }
  | { type: 'checkpoint' }
  | { type: 'close' };
export type FromWorker =
  { type: 'progress'; id: number; progress: Progress } | { type: 'reply'; id: number; reply: Reply };

export async function replyOf(work: () => unknown): Promise<Reply> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, message: messageOf(error), isInput: error instanceof InputError };
  }
}
