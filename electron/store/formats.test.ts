// What a release wrote must open, whole, in every later one. The files in testing/formats never change.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { testWorkspace } from '../../testing/workspace.ts';
import { perform } from '../workbench/index.ts';
import { openDatabase } from './database.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { iterateRecords } from './records.ts';
import { getRun } from './runs.ts';

const formats = join(import.meta.dirname, '../../testing/formats');
const schemaOf = (db) => db.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all();

test('every workspace format has its sample', () => {
  expect(readdirSync(formats)).toEqual(MIGRATIONS.map((_, i) => `v${i + 1}`));
});

describe.each(readdirSync(formats))('format %s', (version) => {
  const bundle = join(formats, version, 'bundle');
  const { cells, comparisons, agreement, relabelled } = JSON.parse(readFileSync(join(bundle, 'report.json'), 'utf8'));
  const figures = { cells, comparisons, agreement, relabelled: { cells: relabelled.cells } };

  test('its workspace migrates to the current schema, with the same records and figures', async () => {
    const fresh = testWorkspace();
    const path = join(fresh.folder, 'old.stackpin');
    writeFileSync(path, gunzipSync(readFileSync(join(formats, version, 'workspace.gz'))));
    const db = openDatabase(path);
    onTestFinished(() => void db.close());
    expect(schemaOf(db)).toEqual(schemaOf(fresh.db));
    const lines = readFileSync(join(bundle, 'records.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect([...iterateRecords(db, getRun(db, 1))]).toMatchObject(
      lines.map(({ prompt, raw, outcome }) => ({ prompt, raw, outcome })),
    );
    expect(await perform({ ...fresh.context, db }, 'results.report', { run: 1 })).toMatchObject(figures);
    expect(await perform({ ...fresh.context, db }, 'watches.list', undefined)).toMatchObject([{ name: 'nightly' }]);
  });

  test('its bundle verifies and opens with the same figures', async () => {
    const { call } = testWorkspace();
    const { run } = await call('bundles.open', { folder: bundle });
    expect(await call('results.report', { run })).toMatchObject(figures);
  });
});
