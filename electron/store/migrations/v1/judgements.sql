-- A stack that reads a run's raw outputs for the parser ablation. Its labels never enter the run's own rates.
CREATE TABLE judges (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  -- A hash of the stack's elements and the template.
  identity TEXT NOT NULL,
  stack TEXT NOT NULL,
  template TEXT NOT NULL,
  UNIQUE (run_id, identity)
) STRICT;

CREATE TABLE judgements (
  judge_id INTEGER NOT NULL REFERENCES judges ON DELETE CASCADE,
  record_id INTEGER NOT NULL,
  outcome INTEGER NOT NULL,
  served_model TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  raw TEXT NOT NULL,
  PRIMARY KEY (judge_id, record_id)
) STRICT;
