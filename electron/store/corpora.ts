import { InputError } from '../../shared/errors.ts';
import type { Corpus, CorpusOrigin } from '../../shared/pair.ts';
import { type Db, scalar, sql, transact } from './database.ts';

export function listCorpora(db: Db): Corpus[] {
  return sql<Omit<Corpus, 'origin'> & { origin: string }>(
    db,
    'SELECT id, name, hash, origin, created_at AS createdAt FROM corpora WHERE hash IS NOT NULL ORDER BY id DESC',
  )
    .all()
    .map((row) => ({ ...row, origin: JSON.parse(row.origin) }));
}

export function corpusNamed(db: Db, name: string): Corpus {
  const corpora = listCorpora(db);
  const corpus = corpora.find((each) => each.name === name);
  if (corpus) return corpus;
  const known =
    corpora.length > 0
      ? `This workspace has ${corpora.map((each) => `"${each.name}"`).join(', ')}.`
      : 'Import one first.';
  throw new InputError(`There is no corpus named "${name}". ${known}`);
}

export const beginCorpus = (db: Db, name: string): number =>
  Number(sql(db, 'INSERT INTO corpora (name, created_at) VALUES (?, ?)').run(name, Date.now()).lastInsertRowid);

export function finishCorpus(db: Db, id: number, hash: string, origin: CorpusOrigin): void {
  sql(db, 'UPDATE corpora SET hash = ?, origin = ? WHERE id = ?').run(hash, JSON.stringify(origin), id);
}

export const unfinishedCorpora = (db: Db): number[] =>
  sql<number>(db, 'SELECT id FROM corpora WHERE hash IS NULL').pluck().all();

/** Deletes in small steps, so that a run that is writing never waits long. */
export function deleteCorpus(db: Db, id: number): void {
  transact(db, () => {
    if (scalar(db, 'SELECT count(*) FROM runs WHERE corpus_id = ?', id) > 0)
      throw new InputError('A run uses this corpus, so it cannot be deleted.');
    sql(db, 'UPDATE corpora SET hash = NULL WHERE id = ?').run(id);
  });
  for (const table of ['pairs', 'posts']) {
    const step = sql(db, `DELETE FROM ${table} WHERE id IN (SELECT id FROM ${table} WHERE corpus_id = ? LIMIT 1000)`);
    while (step.run(id).changes > 0);
  }
  sql(db, 'DELETE FROM corpora WHERE id = ?').run(id);
}
