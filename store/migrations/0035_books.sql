CREATE TABLE books (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  title      TEXT NOT NULL,
  writer     TEXT NOT NULL,
  language   TEXT NOT NULL,
  digest     TEXT NOT NULL,
  chapters   TEXT,
  wanted     BOOLEAN NOT NULL,
  voice      TEXT NOT NULL,
  export     TEXT NOT NULL,
  problem    TEXT NOT NULL,
  percent    INTEGER NOT NULL,
  place      INTEGER NOT NULL,
  noticed    INTEGER NOT NULL
);

CREATE TABLE book_texts (
  id        INTEGER PRIMARY KEY REFERENCES books,
  space_id  INTEGER NOT NULL REFERENCES spaces,
  author_id INTEGER NOT NULL REFERENCES people,
  text      TEXT NOT NULL
);

CREATE TABLE book_marks (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  book_id    INTEGER NOT NULL REFERENCES books,
  piece      INTEGER NOT NULL,
  quote      TEXT NOT NULL
);

CREATE TABLE book_links (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  version    INTEGER NOT NULL,
  created_at DATETIME NOT NULL,
  deleted_at DATETIME,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  author_id  INTEGER NOT NULL REFERENCES people,
  outside    BOOLEAN NOT NULL,
  book_id    INTEGER NOT NULL REFERENCES books,
  hash       TEXT NOT NULL UNIQUE,
  turn_id    INTEGER NOT NULL,
  blank_at   DATETIME
);
