import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildEngine } from './build.ts';
import { root, run } from './shell.ts';

/** Runs the example's study on the real models and replaces the shipped bundle, which a failure leaves as it was. */
export async function remakeExample(): Promise<void> {
  await buildEngine();
  const scratch = mkdtempSync(join(tmpdir(), 'stackpin-example-'));
  process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
  const [bundle, shipped] = [join(scratch, 'bundle'), join(root, 'resources', 'example')];
  const stackpin = (...args: string[]): void =>
    run(process.execPath, ['dist/electron/cli.js', ...args, '--workspace', join(scratch, 'example.stackpin')]);
  stackpin('starter');
  stackpin('run', 'resources/example-study.yaml');
  stackpin('export', '1', '--out', bundle);
  stackpin('verify', bundle);
  rmSync(shipped, { recursive: true, force: true });
  cpSync(bundle, shipped, { recursive: true });
}
