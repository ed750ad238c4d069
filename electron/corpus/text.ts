import { createReadStream } from 'node:fs';
import { InputError, messageOf } from '../../shared/errors.ts';

export const MAX_ROW_CHARACTERS = 10_000_000;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it as UTF-8 ("CSV UTF-8" in a spreadsheet)',
};

export async function* decodeText(bytes: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    throw new InputError(
      `${name} cannot be read: ${CAUSES[(error as { code?: string }).code ?? ''] ?? messageOf(error)}.`,
    );
  }
}

export const readText = (path: string): AsyncGenerator<string> => decodeText(createReadStream(path), path);
