CREATE TABLE reminders (
  id              INTEGER PRIMARY KEY AUTOINCREMENT,
  version         INTEGER NOT NULL,
  created_at      DATETIME NOT NULL,
  deleted_at      DATETIME,
  space_id        INTEGER NOT NULL REFERENCES spaces,
  author_id       INTEGER NOT NULL REFERENCES people,
  outside         BOOLEAN NOT NULL,
  kind            TEXT NOT NULL,
  text            TEXT NOT NULL,
  wall            TEXT NOT NULL,
  zone            TEXT NOT NULL,
  rule            TEXT NOT NULL,
  next_at         DATETIME,
  paused          BOOLEAN NOT NULL,
  fixed           BOOLEAN NOT NULL,
  gaps            TEXT,
  conversation_id INTEGER NOT NULL,
  for_id          INTEGER NOT NULL REFERENCES people,
  nag_every       INTEGER NOT NULL,
  escalate_after  INTEGER NOT NULL,
  escalate_via    TEXT NOT NULL,
  unless_task     INTEGER NOT NULL
);
CREATE INDEX reminders_due ON reminders (next_at) WHERE next_at IS NOT NULL AND deleted_at IS NULL;
CREATE INDEX reminders_space ON reminders (space_id, next_at);

CREATE TABLE occurrences (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  version     INTEGER NOT NULL,
  created_at  DATETIME NOT NULL,
  deleted_at  DATETIME,
  space_id    INTEGER NOT NULL REFERENCES spaces,
  author_id   INTEGER NOT NULL REFERENCES people,
  outside     BOOLEAN NOT NULL,
  reminder_id INTEGER NOT NULL REFERENCES reminders,
  due_at      DATETIME NOT NULL,
  fired_at    DATETIME NOT NULL,
  closed_at   DATETIME,
  done        BOOLEAN NOT NULL,
  snoozed     BOOLEAN NOT NULL,
  again_at    DATETIME,
  escalate_at DATETIME,
  nags        INTEGER NOT NULL
);
CREATE INDEX occurrences_reminder ON occurrences (reminder_id, id);
CREATE INDEX occurrences_space ON occurrences (space_id, fired_at);
CREATE INDEX occurrences_again ON occurrences (again_at) WHERE again_at IS NOT NULL;
CREATE INDEX occurrences_escalate ON occurrences (escalate_at) WHERE escalate_at IS NOT NULL;
