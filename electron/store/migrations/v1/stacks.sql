CREATE TABLE stacks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  version INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  settings TEXT NOT NULL,
  -- The version of a name that was saved last is the current one.
  saved_order INTEGER NOT NULL,
  UNIQUE (name, version),
  UNIQUE (name, fingerprint)
) STRICT;

CREATE TABLE served_models (
  stack_id INTEGER NOT NULL REFERENCES stacks ON DELETE CASCADE,
  model TEXT NOT NULL,
  first_seen INTEGER NOT NULL,
  PRIMARY KEY (stack_id, model)
) STRICT;
