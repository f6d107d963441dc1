CREATE TABLE log_entries (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  log        TEXT NOT NULL,
  topic      TEXT NOT NULL,
  text       TEXT NOT NULL,
  replaces   TEXT NOT NULL,
  by_errand  BOOLEAN NOT NULL,
  closed     TEXT NOT NULL,
  applies_at DATETIME
);
CREATE INDEX log_entries_space ON log_entries (space_id, log);
CREATE INDEX log_entries_proposed ON log_entries (applies_at) WHERE log = 'proposals' AND closed = '';

CREATE TABLE heartbeats (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  kind       TEXT NOT NULL,
  enabled    BOOLEAN NOT NULL,
  next_at    DATETIME NOT NULL,
  digest     TEXT NOT NULL,
  ran_at     DATETIME,
  turn_id    INTEGER NOT NULL,
  trying     TEXT NOT NULL,
  failures   INTEGER NOT NULL
);

CREATE INDEX turns_unattended ON turns (space_id) WHERE unattended;
