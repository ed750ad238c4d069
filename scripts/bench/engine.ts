import { statSync } from 'node:fs';
import { join } from 'node:path';
import { measureNode, type Result, scratch, serveMock, stackpin, studyOf, writePairs, writeStudy } from './support.ts';

async function runCalls(
  url: string,
  calls: number,
): Promise<{ cpuSeconds: number; peakMegabytes: number; bytes: number }> {
  const folder = scratch();
  const workspace = join(folder, 'bench.stackpin');
  await stackpin(workspace, 'import', writePairs(folder, calls / 2), '--name', 'bench');
  return {
    ...(await stackpin(workspace, 'run', writeStudy(folder, studyOf(url, 32)))),
    bytes: statSync(workspace).size,
  };
}

export async function benchEngine(): Promise<Result[]> {
  const { url } = await serveMock(0);
  const loop = async (kind: string): Promise<number> =>
    (
      await measureNode([
        join(import.meta.dirname, 'reference-loop.ts'),
        kind,
        url,
        '10000',
        join(scratch(), 'loop.db'),
      ])
    ).cpuSeconds;
  const [sdk, stored] = [await loop('sdk'), await loop('stored')];
  const [small, large] = [await runCalls(url, 10_000), await runCalls(url, 100_000)];
  const growth = large.peakMegabytes / small.peakMegabytes;
  return [
    {
      measure: 'CPU for 10,000 calls',
      value: `${small.cpuSeconds.toFixed(1)} s: ${(small.cpuSeconds / sdk).toFixed(2)}× the SDK loop (${sdk.toFixed(1)} s), ${(small.cpuSeconds / stored).toFixed(2)}× the SQLite loop (${stored.toFixed(1)} s)`,
      target: '1.5× the SDK loop',
      met: small.cpuSeconds <= 1.5 * sdk,
    },
    {
      measure: 'Engine memory',
      value: `${small.peakMegabytes.toFixed(0)} MB at 10,000 calls, ${large.peakMegabytes.toFixed(0)} MB at 100,000 (${growth.toFixed(2)}×)`,
      target: '300 MB, and 1.2×',
      met: large.peakMegabytes < 300 && growth <= 1.2,
    },
    {
      measure: 'Workspace size, corpus included',
      value: `${(small.bytes / 1e7).toFixed(2)} KB a record`,
      target: '2.5 KB',
      met: small.bytes / 1e7 < 2.5,
    },
  ];
}
