CREATE TABLE mails (
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  key          TEXT NOT NULL UNIQUE,
  position     INTEGER NOT NULL,
  unread       BOOLEAN NOT NULL,
  gone_at      DATETIME,
  fetched      BOOLEAN NOT NULL DEFAULT FALSE,
  fingerprint  TEXT NOT NULL DEFAULT '',
  received_at  DATETIME,
  class        TEXT NOT NULL DEFAULT '',
  sender       TEXT NOT NULL DEFAULT '',
  address      TEXT NOT NULL DEFAULT '',
  sender_words TEXT NOT NULL DEFAULT '',
  subject      TEXT NOT NULL DEFAULT '',
  snippet      TEXT NOT NULL DEFAULT '',
  envelope     TEXT,
  body         TEXT NOT NULL DEFAULT ''
);
CREATE INDEX mails_inbox ON mails (gone_at, position, unread, fetched, key);
CREATE INDEX mails_fetched ON mails (fetched, gone_at, position);
CREATE INDEX mails_fingerprint ON mails (fingerprint) WHERE fingerprint <> '';

-- Only fetched messages are indexed, and their text never changes.
CREATE VIRTUAL TABLE mails_fts USING fts5 (
  sender_words, subject, body, content = 'mails', content_rowid = 'id', tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TRIGGER mails_filled AFTER UPDATE OF fetched ON mails WHEN new.fetched AND NOT old.fetched BEGIN
  INSERT INTO mails_fts (rowid, sender_words, subject, body) VALUES (new.id, new.sender_words, new.subject, new.body);
END;
CREATE TRIGGER mails_deleted AFTER DELETE ON mails WHEN old.fetched BEGIN
  INSERT INTO mails_fts (mails_fts, rowid, sender_words, subject, body) VALUES ('delete', old.id, old.sender_words, old.subject, old.body);
END;
