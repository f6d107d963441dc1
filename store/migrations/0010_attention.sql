CREATE TABLE advisories (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  key        TEXT NOT NULL,
  kind       TEXT NOT NULL,
  source     TEXT NOT NULL,
  text       TEXT NOT NULL,
  about      TEXT,
  asked      BOOLEAN NOT NULL,
  status     TEXT NOT NULL,
  held       BOOLEAN NOT NULL,
  due_at     DATETIME NOT NULL,
  stale_at   DATETIME,
  said_at    DATETIME,
  message_id INTEGER NOT NULL,
  UNIQUE (author_id, key)
);
CREATE INDEX advisories_waiting ON advisories (due_at) WHERE status = 'waiting';
CREATE INDEX advisories_said ON advisories (author_id, said_at);

CREATE TABLE mutes (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  kind       TEXT NOT NULL,
  source     TEXT NOT NULL
);

CREATE TABLE seasons (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  name       TEXT NOT NULL,
  ends_at    DATETIME NOT NULL
);
