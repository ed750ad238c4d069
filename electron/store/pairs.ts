import { crc32 } from 'node:zlib';
import { ACTIONS, OUTCOME_CODE } from '../../shared/outcomes.ts';
import type { Pair } from '../../shared/pair.ts';
import { type Db, scalar, sql } from './database.ts';

type PairRow = Omit<Pair, 'label' | 'authorReplied'> & { label: number | null; authorReplied: number | null };

const SELECT_PAIRS = `
  SELECT key AS id, platform, community, posts.text AS post, comment, label, author_replied AS authorReplied
  FROM pairs JOIN posts ON posts.id = post_id`;

const toPair = (row: PairRow): Pair => ({
  ...row,
  label: ACTIONS[row.label ?? -1] ?? null,
  authorReplied: row.authorReplied === null ? null : row.authorReplied === 1,
});

function postId(db: Db, corpusId: number, text: string): number {
  const digest = crc32(text);
  return (
    scalar<number | undefined>(
      db,
      'SELECT id FROM posts WHERE corpus_id = ? AND digest = ? AND text = ?',
      corpusId,
      digest,
      text,
    ) ??
    Number(
      sql(db, 'INSERT INTO posts (corpus_id, digest, text) VALUES (?, ?, ?)').run(corpusId, digest, text)
        .lastInsertRowid,
    )
  );
}

/** False if the corpus already has a pair with this id. */
export function insertPair(db: Db, corpusId: number, pair: Pair): boolean {
  const { changes } = sql(
    db,
    `INSERT INTO pairs (corpus_id, key, post_id, platform, community, label, author_replied, comment)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
  ).run(
    corpusId,
    pair.id,
    postId(db, corpusId, pair.post),
    pair.platform,
    pair.community,
    pair.label && OUTCOME_CODE[pair.label],
    pair.authorReplied === null ? null : Number(pair.authorReplied),
    pair.comment,
  );
  return changes > 0;
}

export function* iteratePairs(db: Db, corpusId: number): Generator<Pair> {
  const rows = db.prepare<[number], PairRow>(`${SELECT_PAIRS} WHERE pairs.corpus_id = ? ORDER BY pairs.id`);
  for (const row of rows.iterate(corpusId)) yield toPair(row);
}

export function pageOfPairs(db: Db, corpusId: number, offset: number, limit: number): Pair[] {
  const page = 'SELECT id FROM pairs WHERE corpus_id = ? ORDER BY id LIMIT ? OFFSET ?';
  return sql<PairRow>(db, `${SELECT_PAIRS} WHERE pairs.id IN (${page}) ORDER BY pairs.id`)
    .all(corpusId, limit, offset)
    .map(toPair);
}

export function pairById(db: Db, id: number): Pair {
  return toPair(sql<PairRow>(db, `${SELECT_PAIRS} WHERE pairs.id = ?`).get(id) as PairRow);
}

export function pairInSlot(db: Db, runId: number, slot: number): Pair {
  return pairById(db, scalar(db, 'SELECT pair_id FROM run_pairs WHERE run_id = ? AND slot = ?', runId, slot));
}

export interface PairKey {
  id: number;
  key: string;
  community: string;
}

/** What drawing a sample needs, without the texts. */
export const pairKeys = (db: Db, corpusId: number): PairKey[] =>
  sql<PairKey>(db, 'SELECT id, key, community FROM pairs WHERE corpus_id = ? ORDER BY id').all(corpusId);
