-- The last copy of each calendar source. A source is named by a hash, since its address may be a secret.
CREATE TABLE calendar_copies (
  source TEXT PRIMARY KEY,
  data   BLOB NOT NULL
);
-- Apart from the data, so that an unchanged copy is not written again.
CREATE TABLE calendar_syncs (
  source    TEXT PRIMARY KEY,
  synced_at DATETIME NOT NULL
);
