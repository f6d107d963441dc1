CREATE TABLE watchers (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  kind       TEXT NOT NULL,
  label      TEXT NOT NULL,
  targets    TEXT,
  state      TEXT NOT NULL,
  minutes    INTEGER NOT NULL,
  seen       TEXT NOT NULL
);

CREATE INDEX tasks_deadline ON tasks (due_at) WHERE done_at IS NULL AND deleted_at IS NULL AND due_at IS NOT NULL;
