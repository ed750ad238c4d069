CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  -- A hash of all that decides the run's calls. The same study finds its run by it.
  identity TEXT NOT NULL,
  study TEXT NOT NULL,
  design TEXT NOT NULL,
  corpus_id INTEGER NOT NULL REFERENCES corpora,
  status TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  finished_at INTEGER
) STRICT;

CREATE TABLE run_stacks (
  run_id INTEGER NOT NULL REFERENCES runs,
  position INTEGER NOT NULL,
  stack_id INTEGER NOT NULL REFERENCES stacks,
  serving TEXT,
  pause_reason TEXT,
  environment TEXT NOT NULL DEFAULT '{}',
  PRIMARY KEY (run_id, position)
) STRICT;

-- A slot is a pair's place in the run's seeded order.
CREATE TABLE run_pairs (
  run_id INTEGER NOT NULL,
  slot INTEGER NOT NULL,
  pair_id INTEGER NOT NULL,
  PRIMARY KEY (run_id, slot)
) STRICT, WITHOUT ROWID;

-- served_model is null while the stack has only failed calls.
CREATE TABLE cells (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id INTEGER NOT NULL REFERENCES runs,
  stack INTEGER NOT NULL,
  condition TEXT NOT NULL,
  turn INTEGER NOT NULL,
  served_model TEXT,
  UNIQUE (run_id, stack, condition, turn, served_model)
) STRICT;

-- The prompt is rebuilt from the run's template, the pair and `thread`, so it is not stored.
CREATE TABLE records (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id INTEGER NOT NULL,
  call INTEGER NOT NULL,
  cell_id INTEGER NOT NULL,
  slot INTEGER NOT NULL,
  replicate INTEGER NOT NULL,
  outcome INTEGER NOT NULL,
  boundary INTEGER NOT NULL,
  rule TEXT NOT NULL,
  parser_version INTEGER NOT NULL,
  input_tokens INTEGER,
  output_tokens INTEGER,
  milliseconds INTEGER NOT NULL,
  attempts INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  finish_reason TEXT,
  request_id TEXT,
  error TEXT,
  thread TEXT,
  raw TEXT
) STRICT;
CREATE UNIQUE INDEX records_by_call ON records (run_id, call);
-- Covers all that a report and an audit record read.
CREATE INDEX records_by_cell ON records (cell_id, outcome, boundary, slot, replicate, parser_version, created_at);

CREATE TRIGGER raw_output_is_immutable BEFORE UPDATE OF raw, thread ON records
BEGIN SELECT RAISE(ABORT, 'Raw output never changes.'); END;
