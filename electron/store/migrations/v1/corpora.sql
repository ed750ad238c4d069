-- A corpus has no hash until its import is complete, and until then nothing lists it.
CREATE TABLE corpora (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  hash TEXT,
  origin TEXT,
  created_at INTEGER NOT NULL,
  profile TEXT
) STRICT;
CREATE UNIQUE INDEX corpora_by_name ON corpora (name) WHERE hash IS NOT NULL;

-- Pairs with the same post text share a row here, which is what "resample whole posts" resamples.
CREATE TABLE posts (
  id INTEGER PRIMARY KEY,
  corpus_id INTEGER NOT NULL,
  text TEXT NOT NULL
) STRICT;
CREATE INDEX posts_by_corpus ON posts (corpus_id);

-- Ids ascend in import order. `key` is the pair's id as the user knows it, and is unique in its corpus.
-- No index enforces that: each small commit of an import would rewrite hundreds of its pages.
CREATE TABLE pairs (
  id INTEGER PRIMARY KEY,
  corpus_id INTEGER NOT NULL,
  key TEXT NOT NULL,
  post_id INTEGER NOT NULL,
  platform TEXT NOT NULL,
  community TEXT NOT NULL,
  label INTEGER,
  label_basis TEXT NOT NULL DEFAULT 'not-recorded',
  author_replied INTEGER,
  comment TEXT NOT NULL,
  replies TEXT
) STRICT;
CREATE INDEX pairs_by_corpus ON pairs (corpus_id);

-- Who takes a pair's comment for a challenge (1) or not (0). These are working notes, and no part of the corpus.
CREATE TABLE screenings (
  id INTEGER PRIMARY KEY, -- the pair's
  corpus_id INTEGER NOT NULL,
  detector INTEGER,
  stack INTEGER,
  stack_name TEXT,
  stack_fingerprint TEXT,
  person INTEGER
) STRICT;
CREATE INDEX screenings_by_corpus ON screenings (corpus_id);
