import { join } from 'node:path';
import Database from 'better-sqlite3';
import { filler, serveMock, stackpin, studyOf, writePairs, writeStudy } from './support.ts';

const PAIRS = 50_000;
const STACKS = 10;

/** A workspace whose run 1 has 1,000,000 records. The engine makes the first pair's, and the rest are written after their pattern. */
export async function buildMillion(folder: string): Promise<string> {
  const workspace = join(folder, 'million.stackpin');
  await stackpin(workspace, 'import', writePairs(folder, PAIRS), '--name', 'bench');
  await stackpin(
    workspace,
    'run',
    writeStudy(folder, studyOf((await serveMock(0)).url, 1, STACKS, { sample: { size: 1 } })),
  );
  const db = new Database(workspace);
  db.function('filler', filler);
  db.exec(`
    PRAGMA cache_size = -500000;
    UPDATE runs SET study = json_set(study, '$.sample.size', ${PAIRS});
    INSERT INTO run_pairs SELECT 1, row_number() OVER (), id FROM pairs WHERE id NOT IN (SELECT pair_id FROM run_pairs);
    CREATE TEMP TABLE pattern AS SELECT * FROM records ORDER BY call;
    WITH calls AS (
      SELECT run_pairs.slot, cell_id, run_pairs.slot * ${2 * STACKS} + call AS number,
        (run_pairs.slot * ${2 * STACKS} + call) * 2654435761 % 1000003 % 100 AS draw
      FROM run_pairs CROSS JOIN pattern WHERE run_pairs.slot > 0)
    INSERT INTO records (run_id, call, cell_id, slot, replicate, outcome, boundary, rule, parser_version, input_tokens, output_tokens,
      milliseconds, attempts, created_at, finish_reason, request_id, raw)
    SELECT 1, number, cell_id, slot, 1, iif(draw < 10 + cell_id, 2, 0), draw % 50 = 0, iif(draw < 10 + cell_id, 'marker', 'substantive'), 1, 250, 60,
      200 + draw, 1, (SELECT created_at FROM runs) + number, 'stop', 'call-' || number,
      json_object('reply', iif(draw < 10 + cell_id, '[NO_RESPONSE]', filler(number, 30)), 'rationale', filler(-number, 10))
    FROM calls;
  `);
  db.close();
  return workspace;
}
