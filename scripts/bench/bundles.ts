// Exports and verifies a million records: node scripts/bench/bundles.ts, after a build.
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { buildMillion } from './million.ts';
import { scratch, stackpin } from './support.ts';

const folder = scratch();
const workspace = await buildMillion(folder);
// The filler's boundary flags are random, which verifying would rightly refuse.
new Database(workspace).exec('UPDATE records SET boundary = 0 WHERE boundary').close();
const bundle = join(folder, 'bundle');
for (const command of [
  ['export', '1', '--out', bundle],
  ['verify', bundle],
]) {
  const { cpuSeconds, peakMegabytes } = await stackpin(workspace, ...command);
  console.log(`${command[0]}: ${cpuSeconds.toFixed(0)} s of processor time, ${peakMegabytes.toFixed(0)} MB at most`);
}
