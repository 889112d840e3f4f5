-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

CREATE TABLE certificate_files (
  id          INTEGER NOT NULL PRIMARY KEY,
  path        TEXT    NOT NULL,
  sealed      TEXT    NOT NULL,
  modified_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX certificate_files_path ON certificate_files (path);

CREATE TABLE certificate_locks (
  name       TEXT    NOT NULL PRIMARY KEY,
  holder     INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
