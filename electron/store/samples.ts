import { type Db, scalar } from './database.ts';

/** How many independent pairs these are worth if the pairs of one post all get the same answer (Kish's size). */
export const independentPairs = (db: Db, pairIds: number[]): number =>
  scalar(
    db,
    `SELECT coalesce(total(n) * total(n) / total(n * n), 0)
     FROM (SELECT count(*) AS n FROM json_each(?) AS chosen JOIN pairs ON pairs.id = chosen.value GROUP BY post_id)`,
    JSON.stringify(pairIds),
  );
