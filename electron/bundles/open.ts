import type { Opened } from '../../shared/api/bundles.ts';
import { InputError } from '../../shared/errors.ts';
import { abandonOpening, lastStackId, runOfBundle, runsBeingOpened } from '../store/bundles.ts';
import { tryLock } from '../store/lock.ts';
import type { Context } from '../workbench/context.ts';
import { digestOf, loadBundle } from './load.ts';
import { changedFiles, readManifest, type Source } from './source.ts';
import { verifyBundle } from './verify.ts';

function refuseIfAny(problems: string[]): void {
  if (problems.length > 0)
    throw new InputError(['The bundle is damaged, so nothing was opened. Ask for a new copy.', ...problems].join('\n'));
}

export async function openBundle(context: Context, source: Source): Promise<Opened> {
  const manifest = await readManifest(source);
  const { problems, notes } = await verifyBundle(context, source);
  refuseIfAny(problems);
  // The folder may have changed since it was verified.
  const confirm = async (): Promise<void> => refuseIfAny(await changedFiles(source, manifest, context.signal));
  const { db } = context;
  const release = tryLock(db, 'opening');
  if (!release) throw new InputError('Another bundle is being opened in this workspace. Try again when it is done.');
  try {
    // With the lock free, these are what a crash left.
    for (const run of runsBeingOpened(db)) abandonOpening(db, run, lastStackId(db));
    const run = runOfBundle(db, digestOf(manifest)) ?? (await loadBundle(context, source, manifest, { confirm }));
    return { run, notes };
  } finally {
    release();
  }
}
