CREATE TABLE skills (
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  version      INTEGER NOT NULL,
  created_at   DATETIME NOT NULL,
  deleted_at   DATETIME,
  space_id     INTEGER NOT NULL REFERENCES spaces,
  author_id    INTEGER NOT NULL REFERENCES people,
  outside      BOOLEAN NOT NULL,
  name         TEXT NOT NULL,
  instructions TEXT NOT NULL,
  plan         TEXT NOT NULL
);
CREATE INDEX skills_space ON skills (space_id);
CREATE INDEX actions_skills ON actions (space_id) WHERE tool = 'skills.run';
