import { type Db, scalar, sql } from './database.ts';

export interface StoredStratum {
  outcome: number;
  size: number;
  fingerprint: number;
  /** Each record's chance of being drawn. */
  probability: number;
  records: number[];
}

export interface SpotCheck {
  seed: number;
  perCell: number;
  createdAt: number;
  strata: StoredStratum[];
}

/** Call it in a transaction. */
export function insertSpotCheck(db: Db, run: number, { strata, ...check }: SpotCheck): void {
  const id = scalar(
    db,
    'INSERT INTO spot_checks (run_id, seed, per_cell, created_at) VALUES (@run, @seed, @perCell, @createdAt) RETURNING id',
    { ...check, run },
  );
  for (const { records, ...stratum } of strata) {
    const stratumId = scalar(
      db,
      `INSERT INTO spot_strata (spot_check_id, outcome, size, fingerprint, probability)
       VALUES (@id, @outcome, @size, @fingerprint, @probability) RETURNING id`,
      { ...stratum, id },
    );
    sql(db, 'INSERT INTO spot_records SELECT ?, value FROM json_each(?)').run(stratumId, JSON.stringify(records));
  }
}

/** The oldest first. */
export function spotChecksOf(db: Db, run: number): SpotCheck[] {
  const strata = sql<Omit<StoredStratum, 'records'> & { records: string }>(
    db,
    `SELECT outcome, size, fingerprint, probability,
       (SELECT json_group_array(record_id) FROM spot_records WHERE stratum_id = spot_strata.id) AS records
     FROM spot_strata WHERE spot_check_id = ? ORDER BY id`,
  );
  return sql<Omit<SpotCheck, 'strata'> & { id: number }>(
    db,
    'SELECT id, seed, per_cell AS perCell, created_at AS createdAt FROM spot_checks WHERE run_id = ? ORDER BY id',
  )
    .all(run)
    .map(({ id, ...check }) => ({
      ...check,
      strata: strata.all(id).map((stratum) => ({ ...stratum, records: JSON.parse(stratum.records) })),
    }));
}
