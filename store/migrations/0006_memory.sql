CREATE TABLE facts (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  text       TEXT NOT NULL,
  category   TEXT NOT NULL,
  root       INTEGER NOT NULL,
  superseded BOOLEAN NOT NULL,
  outdates   TEXT,
  touched_at DATETIME NOT NULL
);
CREATE INDEX facts_space ON facts (space_id);

CREATE TABLE blocks (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL CHECK (NOT outside),
  name       TEXT NOT NULL,
  edition    INTEGER NOT NULL,
  text       TEXT NOT NULL
);
CREATE INDEX blocks_space ON blocks (space_id, name);

CREATE TABLE recollections (
  id       INTEGER PRIMARY KEY REFERENCES turns,
  space_id INTEGER NOT NULL REFERENCES spaces,
  said_at  DATETIME NOT NULL,
  text     TEXT NOT NULL,
  reply    TEXT NOT NULL,
  model    TEXT NOT NULL DEFAULT '',
  vector   BLOB
);
CREATE INDEX recollections_space ON recollections (space_id);

CREATE VIRTUAL TABLE recollections_fts USING fts5 (
  text, reply, content = 'recollections', content_rowid = 'id', tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO recollections_fts (recollections_fts, rank) VALUES ('secure-delete', 1);
CREATE TRIGGER recollections_inserted AFTER INSERT ON recollections BEGIN
  INSERT INTO recollections_fts (rowid, text, reply) VALUES (new.id, new.text, new.reply);
END;
CREATE TRIGGER recollections_updated AFTER UPDATE OF text, reply ON recollections BEGIN
  INSERT INTO recollections_fts (recollections_fts, rowid, text, reply) VALUES ('delete', old.id, old.text, old.reply);
  INSERT INTO recollections_fts (rowid, text, reply) VALUES (new.id, new.text, new.reply);
END;
