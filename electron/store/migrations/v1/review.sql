-- A person's current label on a record is their latest row, and a null label withdraws it. Only records that have
-- output are labelled, and those are never deleted. In a handout, run_id is 0.
CREATE TABLE labels (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id INTEGER NOT NULL,
  record_id INTEGER NOT NULL,
  annotator TEXT NOT NULL,
  -- 1 for an adjudicator's ruling, which outranks other labels and takes no part in agreement.
  ruling INTEGER NOT NULL,
  label TEXT,
  note TEXT NOT NULL,
  from_sheet INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  UNIQUE (record_id, run_id, annotator, ruling, created_at)
) STRICT;
CREATE INDEX labels_by_run ON labels (run_id);
CREATE INDEX labels_by_annotator ON labels (run_id, annotator COLLATE NOCASE);

CREATE TRIGGER labels_are_appended BEFORE UPDATE ON labels
BEGIN SELECT RAISE(ABORT, 'A label is never overwritten.'); END;

CREATE TABLE merged_sheets (
  run_id INTEGER NOT NULL,
  digest TEXT NOT NULL,
  PRIMARY KEY (run_id, digest)
) STRICT, WITHOUT ROWID;

-- Skipped records wait at the end of a person's queue, in the order of their ids here.
CREATE TABLE skips (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id INTEGER NOT NULL,
  annotator TEXT NOT NULL COLLATE NOCASE,
  record_id INTEGER NOT NULL,
  UNIQUE (run_id, annotator, record_id)
) STRICT;

CREATE TABLE spot_checks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  seed INTEGER NOT NULL,
  per_cell INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;

-- The records of one cell and parser label at the time of a draw. The fingerprint shows whether they still are.
CREATE TABLE spot_strata (
  id INTEGER PRIMARY KEY,
  spot_check_id INTEGER NOT NULL REFERENCES spot_checks ON DELETE CASCADE,
  outcome INTEGER NOT NULL,
  size INTEGER NOT NULL,
  fingerprint INTEGER NOT NULL,
  probability REAL NOT NULL
) STRICT;

CREATE TABLE spot_records (
  stratum_id INTEGER NOT NULL REFERENCES spot_strata ON DELETE CASCADE,
  record_id INTEGER NOT NULL,
  PRIMARY KEY (stratum_id, record_id)
) STRICT, WITHOUT ROWID;

-- A handout is a workspace that holds one blind queue and nothing else.
CREATE TABLE handout (
  queue TEXT NOT NULL,
  annotator TEXT NOT NULL
) STRICT;

CREATE TABLE handout_items (
  record_id INTEGER PRIMARY KEY,
  item TEXT NOT NULL
) STRICT;

-- Tells a reader that holds a run's records in memory to load them again. New records need no mark.
CREATE TABLE record_revisions (
  run_id INTEGER PRIMARY KEY,
  revision INTEGER NOT NULL
) STRICT;

CREATE TRIGGER record_was_changed AFTER UPDATE OF outcome, boundary, cell_id ON records
BEGIN INSERT INTO record_revisions VALUES (old.run_id, 1) ON CONFLICT DO UPDATE SET revision = revision + 1; END;

CREATE TRIGGER record_was_deleted AFTER DELETE ON records
BEGIN INSERT INTO record_revisions VALUES (old.run_id, 1) ON CONFLICT DO UPDATE SET revision = revision + 1; END;

-- The search index, which can be rebuilt. Scope 0 is raw output by record id; any other is a run's pairs by slot.
CREATE TABLE search_blocks (
  scope INTEGER NOT NULL,
  block INTEGER NOT NULL,
  PRIMARY KEY (scope, block)
) STRICT, WITHOUT ROWID;

-- `places` holds 16-bit offsets into the block.
CREATE TABLE search_words (
  scope INTEGER NOT NULL,
  block INTEGER NOT NULL,
  word TEXT NOT NULL,
  places BLOB NOT NULL,
  PRIMARY KEY (scope, block, word)
) STRICT, WITHOUT ROWID;
