CREATE TABLE tasks (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  title      TEXT NOT NULL,
  list       TEXT NOT NULL,
  parent_id  INTEGER NOT NULL,
  lane       INTEGER NOT NULL,
  pillar     TEXT NOT NULL,
  due_at     DATETIME,
  due_day    TEXT NOT NULL,
  rolled     INTEGER NOT NULL,
  rule       TEXT NOT NULL,
  wall       TEXT NOT NULL,
  habit      BOOLEAN NOT NULL,
  streak     INTEGER NOT NULL,
  last_done  DATETIME,
  done_at    DATETIME,
  points     INTEGER NOT NULL
);
CREATE INDEX tasks_space ON tasks (space_id, done_at);
CREATE INDEX tasks_list ON tasks (space_id, list, done_at) WHERE deleted_at IS NULL;

CREATE TABLE boards (
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  version      INTEGER NOT NULL,
  created_at   DATETIME NOT NULL,
  deleted_at   DATETIME,
  space_id     INTEGER NOT NULL REFERENCES spaces,
  author_id    INTEGER NOT NULL REFERENCES people,
  outside      BOOLEAN NOT NULL,
  scoring      BOOLEAN NOT NULL,
  points       INTEGER NOT NULL,
  pillar_names TEXT
);
CREATE UNIQUE INDEX boards_space ON boards (space_id) WHERE deleted_at IS NULL;
