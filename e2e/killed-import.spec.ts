import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { numberedPairs } from '../testing/mock-server.ts';
import { expect, openApp, test } from './fixtures.ts';

const PAIRS = 150_000;

test('a kill during an import leaves nothing of it, and loses nothing else', async ({ home }) => {
  const file = join(home, 'large.csv');
  const rows = numberedPairs(PAIRS).map(({ post, comment }) => `${post},${comment}`);
  writeFileSync(file, `post,comment\n${rows.join('\n')}`);
  const filesEnding = (ending) => readdirSync(home, { recursive: true }).filter((name) => name.endsWith(ending));
  function stored() {
    const db = new Database(join(home, filesEnding('.stackpin')[0]), { readonly: true });
    const count = (table) => db.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
    const counts = { corpora: count('corpora'), posts: count('posts'), pairs: count('pairs') };
    db.close();
    return counts;
  }
  async function startImport(app) {
    await app.choose(file);
    await app.button('Import files…').click();
    await app.button('Import').click();
  }

  const first = await openApp(home);
  const kept = await first.importPairs('kept', numberedPairs(10));
  await first.go('Corpora');
  await startImport(first);
  await expect.poll(() => stored().pairs, { intervals: [10] }).toBeGreaterThan(10);
  first.electron.process().kill('SIGKILL');
  await once(first.electron.process(), 'exit');
  expect(stored().corpora).toBe(2);

  const second = await openApp(home);
  await second.go('Corpora');
  const list = second.page.getByRole('navigation', { name: 'Corpora' });
  await expect(list).toHaveText('kept10 pairs');
  expect(await second.call('corpora.list')).toEqual([kept]);
  await expect.poll(stored).toEqual({ corpora: 1, posts: 10, pairs: 10 });
  expect(filesEnding('.lock')).toEqual([]);

  await startImport(second);
  await expect(list).toContainText('large150,000 pairs');
  await second.close();
  expect(second.errors).toEqual([]);
});
