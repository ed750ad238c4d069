import type { Opened } from '../../shared/api/bundles.ts';
import { InputError } from '../../shared/errors.ts';
import { runOfBundle } from '../store/bundles.ts';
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
  const run = runOfBundle(context.db, digestOf(manifest)) ?? (await loadBundle(context, source, manifest, { confirm }));
  return { run, notes };
}
