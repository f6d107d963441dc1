ALTER TABLE conversations ADD COLUMN mode TEXT;

CREATE TABLE stories (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  title      TEXT NOT NULL,
  premise    TEXT NOT NULL,
  model      TEXT NOT NULL,
  lore       TEXT,
  memory     TEXT NOT NULL,
  remembered INTEGER NOT NULL,
  seal       TEXT NOT NULL,
  encrypted  BLOB,
  truth      TEXT NOT NULL
);

CREATE TABLE scenes (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  story_id   INTEGER NOT NULL REFERENCES stories,
  turn_id    INTEGER NOT NULL,
  move       TEXT NOT NULL,
  text       TEXT NOT NULL
);

CREATE INDEX scenes_story ON scenes (story_id, id);
