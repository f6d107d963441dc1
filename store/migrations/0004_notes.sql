CREATE TABLE notes (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  title      TEXT NOT NULL,
  text       TEXT NOT NULL,
  tags       TEXT NOT NULL
);
CREATE INDEX notes_space ON notes (space_id);

CREATE VIRTUAL TABLE notes_fts USING fts5 (
  title, text, tags, content = 'notes', content_rowid = 'id', tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TRIGGER notes_inserted AFTER INSERT ON notes BEGIN
  INSERT INTO notes_fts (rowid, title, text, tags) VALUES (new.id, new.title, new.text, new.tags);
END;
CREATE TRIGGER notes_updated AFTER UPDATE OF title, text, tags ON notes BEGIN
  INSERT INTO notes_fts (notes_fts, rowid, title, text, tags) VALUES ('delete', old.id, old.title, old.text, old.tags);
  INSERT INTO notes_fts (rowid, title, text, tags) VALUES (new.id, new.title, new.text, new.tags);
END;
CREATE TRIGGER notes_deleted AFTER DELETE ON notes BEGIN
  INSERT INTO notes_fts (notes_fts, rowid, title, text, tags) VALUES ('delete', old.id, old.title, old.text, old.tags);
END;

CREATE TABLE contacts (
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  version      INTEGER NOT NULL,
  created_at   DATETIME NOT NULL,
  deleted_at   DATETIME,
  space_id     INTEGER NOT NULL REFERENCES spaces,
  author_id    INTEGER NOT NULL REFERENCES people,
  outside      BOOLEAN NOT NULL,
  name         TEXT NOT NULL,
  relationship TEXT NOT NULL,
  address      TEXT NOT NULL,
  email        TEXT NOT NULL,
  phone        TEXT NOT NULL,
  birth_month  INTEGER NOT NULL,
  birth_day    INTEGER NOT NULL,
  birth_year   INTEGER NOT NULL,
  reminder_id  INTEGER NOT NULL,
  gifts        TEXT
);
CREATE INDEX contacts_space ON contacts (space_id);
