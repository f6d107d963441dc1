CREATE TABLE documents (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  title      TEXT NOT NULL,
  name       TEXT NOT NULL,
  source     TEXT NOT NULL,
  hash       TEXT NOT NULL,
  pages      INTEGER NOT NULL,
  passages   INTEGER NOT NULL,
  draft      BOOLEAN NOT NULL
);
CREATE INDEX documents_source ON documents (space_id, source);
CREATE INDEX documents_hash ON documents (space_id, hash);
CREATE INDEX documents_hidden ON documents (id) WHERE draft OR deleted_at IS NOT NULL;

-- A passage's id holds its space, its document and its place there: see document.go.
CREATE TABLE passages (
  id      INTEGER PRIMARY KEY,
  page    INTEGER NOT NULL,
  heading TEXT NOT NULL,
  text    TEXT NOT NULL
);
CREATE VIRTUAL TABLE passages_fts USING fts5 (
  title, text, content = '', contentless_delete = 1,
  tokenize = "porter unicode61 remove_diacritics 0 categories 'L* N* M*'"
);

-- Every passage has a row. Its model is '' until it is embedded.
CREATE TABLE passage_vectors (
  id     INTEGER PRIMARY KEY,
  model  TEXT NOT NULL,
  vector BLOB
);
CREATE INDEX passage_vectors_model ON passage_vectors (model);
