import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compareFigures } from '../../shared/bundles/figures.ts';
import { auditFileSchema, FILES, reportFileSchema } from '../../shared/bundles/format.ts';
import type { Verification } from '../../shared/bundles/verification.ts';
import { InputError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import { buildReport } from '../../shared/report/index.ts';
import { auditRecordOf } from '../reports/audit.ts';
import { shareable } from '../reports/shareable.ts';
import { openDatabase } from '../store/database.ts';
import { loadRunData } from '../store/run-data.ts';
import type { Context } from '../workbench/context.ts';
import { loadBundle } from './load.ts';
import { RecordCheck } from './record-check.ts';
import { changedFiles, readJson, readManifest, type Source, UnreadableBundle } from './source.ts';

type Findings = Omit<Verification, 'verified'>;

async function examine(context: Context, source: Source, found: Findings): Promise<void> {
  const { db, signal, progress } = context;
  const manifest = await readManifest(source);
  progress({ task: 'Checking hashes', fraction: null });
  // Going on after a wrong hash names what was changed, not only where.
  found.problems.push(...(await changedFiles(source, manifest, signal)));

  const check = new RecordCheck(db);
  const id = await loadBundle(context, source, manifest, { inspect: check.inspect.bind(check) }).finally(() => {
    found.problems.push(...check.findings.problems);
    found.notes.push(...check.findings.notes);
  });
  const data = loadRunData(db, id);
  const { run } = data;
  found.summary = { study: run.study.name, pairs: run.pairs, records: run.recorded, createdAt: run.createdAt };
  if (run.recorded < run.planned) {
    const held = `${formatCount(run.recorded)} of its ${formatCount(run.planned)} records`;
    found.notes.push(`The run is unfinished: the bundle holds ${held}.`);
  }

  for (const [file, schema, recomputed] of [
    [FILES.report, reportFileSchema, shareable(buildReport(data))],
    [FILES.audit, auditFileSchema, auditRecordOf(db, run)],
  ] as const) {
    const { differences, reworded, unknown } = compareFigures(file, await readJson(source, file, schema), recomputed);
    found.problems.push(...differences);
    if (reworded)
      found.notes.push(
        `${file} has other sentences, tables or charts than this release makes. Those are not verified; open the bundle to read them afresh.`,
      );
    if (unknown.length > 0)
      found.notes.push(`${file} has fields that this release cannot check: ${unknown.slice(0, 10).join(', ')}.`);
  }
}

/** Loads the bundle into a scratch workspace and recomputes all that it states. It makes no call. */
export async function verifyBundle(
  caller: Pick<Context, 'signal' | 'progress'>,
  source: Source,
): Promise<Verification> {
  const found: Findings = { summary: null, problems: [], notes: [] };
  const scratch = mkdtempSync(join(tmpdir(), 'stackpin-verify-'));
  const db = openDatabase(join(scratch, 'scratch.stackpin'));
  try {
    await examine({ ...caller, db, executions: new Map() }, source, found);
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof UnreadableBundle) throw error;
    found.problems.push(error.message);
  } finally {
    db.close();
    rmSync(scratch, { recursive: true, force: true });
  }
  return { verified: found.problems.length === 0, ...found, problems: [...new Set(found.problems)] };
}
