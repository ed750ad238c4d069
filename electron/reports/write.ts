import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../shared/errors.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder does not exist',
  EISDIR: 'it is a folder',
  EACCES: 'you may not write there',
  EPERM: 'you may not write there, or another program has it open',
  EBUSY: 'another program has it open',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'its name is too long',
};

/** Writes beside `path` and then renames, so that a failure or a cancel leaves whatever was there before. */
export async function writeWhole(
  path: string,
  chunks: Iterable<string | Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  if (/\.stackpin(-wal|-shm)?$/i.test(path))
    throw new InputError(`${path} names a workspace, which an export never replaces. Choose another name.`);
  const draft = join(dirname(path), `.stackpin-${randomUUID()}.part`);
  const file = createWriteStream(draft, { flags: 'wx', highWaterMark: 1 << 20 });
  const closed = new Promise<void>((resolve) => file.once('close', resolve));
  try {
    await pipeline(chunks, file, { signal });
    signal?.throwIfAborted();
    await rename(draft, path);
  } catch (error) {
    // A stream that is still opening would make the file again after its removal.
    await closed;
    await rm(draft, { force: true }).catch(() => {});
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
    throw cause ? new InputError(`${path} cannot be written: ${cause}. Choose another place.`) : error;
  }
}
