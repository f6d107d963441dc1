CREATE TABLE calls (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  version       INTEGER NOT NULL,
  created_at    DATETIME NOT NULL,
  deleted_at    DATETIME,
  space_id      INTEGER NOT NULL REFERENCES spaces,
  author_id     INTEGER NOT NULL REFERENCES people,
  outside       BOOLEAN NOT NULL,
  status        TEXT NOT NULL,
  platform_id   TEXT NOT NULL,
  occurrence_id INTEGER NOT NULL,
  problem       TEXT NOT NULL,
  review_at     DATETIME,
  wrong_pins    INTEGER NOT NULL
);

CREATE INDEX calls_created ON calls (created_at);
CREATE INDEX calls_review ON calls (review_at) WHERE review_at IS NOT NULL;
