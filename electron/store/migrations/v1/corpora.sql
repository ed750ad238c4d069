-- A corpus has no hash until its import is complete, and until then nothing lists it.
CREATE TABLE corpora (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  hash TEXT,
  origin TEXT,
  created_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX corpora_by_name ON corpora (name) WHERE hash IS NOT NULL;

-- Pairs with the same post text share a row here, which is what "resample whole posts" resamples.
CREATE TABLE posts (
  id INTEGER PRIMARY KEY,
  corpus_id INTEGER NOT NULL,
  digest INTEGER NOT NULL,
  text TEXT NOT NULL
) STRICT;
CREATE INDEX posts_by_digest ON posts (corpus_id, digest);

-- Ids ascend in import order. `key` is the pair's id as the user knows it.
CREATE TABLE pairs (
  id INTEGER PRIMARY KEY,
  corpus_id INTEGER NOT NULL,
  key TEXT NOT NULL,
  post_id INTEGER NOT NULL,
  platform TEXT NOT NULL,
  community TEXT NOT NULL,
  label INTEGER,
  author_replied INTEGER,
  comment TEXT NOT NULL
) STRICT;
CREATE INDEX pairs_by_corpus ON pairs (corpus_id);
CREATE UNIQUE INDEX pairs_by_key ON pairs (corpus_id, key);
