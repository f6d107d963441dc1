CREATE TABLE settings (
  key   TEXT PRIMARY KEY,
  value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE spaces (
  id      INTEGER PRIMARY KEY AUTOINCREMENT,
  name    TEXT NOT NULL,
  shared  BOOLEAN NOT NULL,
  channel TEXT NOT NULL,
  chat    TEXT NOT NULL
);
CREATE INDEX spaces_chat ON spaces (channel, chat);

CREATE TABLE people (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  version     INTEGER NOT NULL,
  created_at  DATETIME NOT NULL,
  deleted_at  DATETIME,
  space_id    INTEGER NOT NULL REFERENCES spaces,
  name        TEXT NOT NULL,
  role        TEXT NOT NULL,
  zone        TEXT NOT NULL,
  quiet_hours TEXT NOT NULL,
  day_first   BOOLEAN NOT NULL,
  prefers     TEXT NOT NULL
);

CREATE TABLE conversations (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  created_at DATETIME NOT NULL,
  channel    TEXT NOT NULL,
  account    TEXT NOT NULL,
  chat       TEXT NOT NULL,
  thread     TEXT NOT NULL,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  UNIQUE (channel, account, chat, thread)
);

CREATE TABLE identities (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  created_at DATETIME NOT NULL,
  person_id  INTEGER NOT NULL REFERENCES people,
  channel    TEXT NOT NULL,
  handle     TEXT NOT NULL,
  by_setting BOOLEAN NOT NULL,
  UNIQUE (channel, handle)
);
CREATE INDEX identities_person ON identities (person_id);

CREATE TABLE tokens (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  created_at DATETIME NOT NULL,
  expires_at DATETIME NOT NULL,
  purpose    TEXT NOT NULL,
  hash       TEXT NOT NULL UNIQUE,
  person_id  INTEGER NOT NULL REFERENCES people,
  label      TEXT NOT NULL
);

CREATE TABLE turns (
  id              INTEGER PRIMARY KEY AUTOINCREMENT,
  created_at      DATETIME NOT NULL,
  sent_at         DATETIME NOT NULL,
  finished_at     DATETIME,
  conversation_id INTEGER NOT NULL REFERENCES conversations,
  space_id        INTEGER NOT NULL REFERENCES spaces,
  person_id       INTEGER NOT NULL REFERENCES people,
  platform_id     TEXT NOT NULL,
  seq             INTEGER NOT NULL,
  after_part      INTEGER NOT NULL,
  text            TEXT NOT NULL,
  reply_to        TEXT NOT NULL,
  quote           TEXT NOT NULL,
  edits           TEXT NOT NULL,
  files           TEXT,
  forwarded       BOOLEAN NOT NULL,
  button          BOOLEAN NOT NULL,
  refusal         TEXT NOT NULL,
  unattended      BOOLEAN NOT NULL,
  status          TEXT NOT NULL,
  crashes         INTEGER NOT NULL,
  planner         TEXT NOT NULL,
  plan            TEXT NOT NULL,
  next_step       TEXT NOT NULL,
  rounds          INTEGER NOT NULL,
  marked          BOOLEAN NOT NULL,
  private         BOOLEAN NOT NULL,
  answers         INTEGER NOT NULL,
  carrier         INTEGER NOT NULL,
  question_id     INTEGER NOT NULL,
  reply           TEXT NOT NULL,
  outside         BOOLEAN NOT NULL,
  model           TEXT NOT NULL,
  tokens_in       INTEGER NOT NULL,
  tokens_out      INTEGER NOT NULL,
  micro_usd       INTEGER NOT NULL,
  UNIQUE (conversation_id, platform_id)
);
CREATE INDEX turns_open ON turns (id) WHERE status = 'queued';
CREATE INDEX turns_space ON turns (space_id, id);
CREATE INDEX turns_seq ON turns (conversation_id, seq) WHERE seq <> 0;
CREATE INDEX turns_edits ON turns (conversation_id, edits) WHERE edits <> '';
CREATE INDEX turns_answers ON turns (answers) WHERE answers <> 0;
CREATE INDEX turns_spending ON turns (created_at) WHERE model <> '';

CREATE TABLE actions (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  turn_id     INTEGER NOT NULL REFERENCES turns,
  space_id    INTEGER NOT NULL REFERENCES spaces,
  person_id   INTEGER NOT NULL REFERENCES people,
  position    INTEGER NOT NULL,
  batch       INTEGER NOT NULL,
  templated   BOOLEAN NOT NULL,
  said_at     DATETIME NOT NULL,
  finished_at DATETIME,
  tool        TEXT NOT NULL,
  args        TEXT NOT NULL,
  marked      BOOLEAN NOT NULL,
  target      TEXT NOT NULL,
  pins        TEXT,
  preview     TEXT NOT NULL,
  items       INTEGER NOT NULL,
  level       TEXT NOT NULL,
  status      TEXT NOT NULL,
  changed     BOOLEAN NOT NULL,
  summary     TEXT NOT NULL,
  data        TEXT NOT NULL,
  outside     BOOLEAN NOT NULL,
  about       TEXT,
  more        TEXT NOT NULL,
  reported    BOOLEAN NOT NULL,
  changes     TEXT,
  inverse     TEXT NOT NULL,
  undone      TEXT NOT NULL,
  undoable    BOOLEAN NOT NULL,
  reverses    INTEGER NOT NULL
);
CREATE INDEX actions_turn ON actions (turn_id, position);
CREATE INDEX actions_record ON actions (space_id, finished_at);

CREATE TABLE questions (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  created_at DATETIME NOT NULL,
  expires_at DATETIME NOT NULL,
  turn_id    INTEGER NOT NULL REFERENCES turns,
  action_id  INTEGER NOT NULL REFERENCES actions,
  space_id   INTEGER NOT NULL REFERENCES spaces,
  person_id  INTEGER NOT NULL REFERENCES people,
  code       TEXT NOT NULL UNIQUE,
  preview    TEXT NOT NULL,
  text       TEXT NOT NULL,
  outside    BOOLEAN NOT NULL,
  not_on     TEXT NOT NULL,
  field      TEXT NOT NULL,
  slot       TEXT NOT NULL,
  stem       TEXT NOT NULL,
  choices    TEXT,
  status     TEXT NOT NULL
);
CREATE INDEX questions_open ON questions (person_id) WHERE status = 'open';
CREATE INDEX questions_turn ON questions (turn_id);

CREATE TABLE outbox (
  id              INTEGER PRIMARY KEY AUTOINCREMENT,
  created_at      DATETIME NOT NULL,
  expires_at      DATETIME,
  conversation_id INTEGER NOT NULL REFERENCES conversations,
  space_id        INTEGER NOT NULL REFERENCES spaces,
  person_id       INTEGER NOT NULL REFERENCES people,
  turn_id         INTEGER NOT NULL,
  question_id     INTEGER NOT NULL,
  kind            TEXT NOT NULL,
  text            TEXT NOT NULL,
  markdown        BOOLEAN NOT NULL,
  outside         BOOLEAN NOT NULL,
  buttons         TEXT,
  about           TEXT,
  via             TEXT NOT NULL,
  tried           TEXT,
  status          TEXT NOT NULL,
  maybe_sent      BOOLEAN NOT NULL,
  problem         TEXT NOT NULL
);
CREATE INDEX outbox_pending ON outbox (id) WHERE status = 'pending';
CREATE INDEX outbox_waiting ON outbox (conversation_id, id) WHERE status = 'pending';
CREATE INDEX outbox_space ON outbox (space_id, id);
CREATE INDEX outbox_turn ON outbox (turn_id);
CREATE INDEX outbox_unprompted ON outbox (person_id, id) WHERE kind <> 'reply';

CREATE TABLE parts (
  id              INTEGER PRIMARY KEY AUTOINCREMENT,
  sent_at         DATETIME NOT NULL,
  outgoing_id     INTEGER NOT NULL REFERENCES outbox,
  conversation_id INTEGER NOT NULL REFERENCES conversations,
  platform_id     TEXT NOT NULL,
  seq             INTEGER NOT NULL,
  cost            INTEGER NOT NULL
);
CREATE INDEX parts_outgoing ON parts (outgoing_id);
CREATE INDEX parts_conversation ON parts (conversation_id, id);
CREATE INDEX parts_platform ON parts (platform_id) WHERE platform_id <> '';
CREATE INDEX parts_cost ON parts (sent_at) WHERE cost > 0;
