import { InputError, messageOf } from '../../shared/errors.ts';
import { readBytes } from './bytes.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'you may not read it',
  Z_BUF_ERROR: 'it is cut short. Download it again',
  EISDIR: 'it is a folder',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it as UTF-8 ("CSV UTF-8" in a spreadsheet)',
};

export const unreadable = (name: string, error: unknown): InputError =>
  error instanceof InputError
    ? error
    : new InputError(`${name} cannot be read: ${CAUSES[(error as { code?: string }).code ?? ''] ?? messageOf(error)}.`);

export async function* decodeText(bytes: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    throw unreadable(name, error);
  }
}

export const readText = (path: string, onRead?: (bytes: number) => void): AsyncGenerator<string> =>
  decodeText(readBytes(path, onRead), path);

/** Reads on until there are at least `length` characters, or no more. */
export async function readAhead(text: AsyncIterator<string>, length: number, head = ''): Promise<string> {
  let read = head;
  while (read.length < length) {
    const next = await text.next();
    if (next.done) break;
    read += next.value;
  }
  return read;
}

/** Puts back what was read ahead. */
export async function* rejoin<T>(head: T[], rest: AsyncIterable<T>): AsyncGenerator<T> {
  yield* head;
  yield* rest;
}
