-- A run that came from a bundle, or repeats one that did. A bundle holds only the sampled pairs, so the corpus that
-- they were drawn from is named here.
CREATE TABLE run_origins (
  run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  corpus_name TEXT NOT NULL,
  corpus_hash TEXT NOT NULL,
  -- 1 where the records are the bundle's. Nobody adds calls to those.
  from_bundle INTEGER NOT NULL
) STRICT;

CREATE TABLE reproductions (
  run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  original_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  -- In points, and stated before the run.
  margin REAL NOT NULL
) STRICT;

CREATE TABLE watches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  baseline_id INTEGER NOT NULL REFERENCES runs,
  every_hours REAL,
  -- When a check last began, or else when the watch was made.
  tried_at INTEGER NOT NULL,
  -- Why that check could not begin.
  failure TEXT
) STRICT;

CREATE TABLE watch_checks (
  run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  watch_id INTEGER NOT NULL REFERENCES watches ON DELETE CASCADE
) STRICT;
