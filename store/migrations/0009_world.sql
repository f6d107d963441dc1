CREATE TABLE places (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  home       TEXT NOT NULL,
  work       TEXT NOT NULL,
  units      TEXT NOT NULL
);
CREATE UNIQUE INDEX places_space ON places (space_id) WHERE deleted_at IS NULL;

CREATE TABLE feeds (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  url        TEXT NOT NULL,
  title      TEXT NOT NULL,
  tag        TEXT NOT NULL,
  modified   TEXT NOT NULL,
  fault      TEXT NOT NULL,
  read_at    DATETIME
);
CREATE INDEX feeds_space ON feeds (space_id);

CREATE TABLE feed_items (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  feed_id   INTEGER NOT NULL REFERENCES feeds,
  guid      TEXT NOT NULL,
  title     TEXT NOT NULL,
  link      TEXT NOT NULL,
  published DATETIME NOT NULL,
  listed_at DATETIME NOT NULL,
  shown_in  INTEGER NOT NULL,
  UNIQUE (feed_id, guid)
);
