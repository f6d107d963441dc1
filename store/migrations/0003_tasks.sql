CREATE TABLE tasks (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  title      TEXT NOT NULL,
  done_at    DATETIME
);
CREATE INDEX tasks_space ON tasks (space_id, done_at);
