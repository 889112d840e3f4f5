-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

CREATE TABLE users (
  id            INTEGER NOT NULL PRIMARY KEY,
  email         TEXT,
  password_hash TEXT    NOT NULL,
  role          TEXT    NOT NULL,
  kind          TEXT    NOT NULL,
  created_at    INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX users_email ON users (email);

CREATE TABLE sessions (
  token_hash BLOB    NOT NULL PRIMARY KEY,
  user_id    INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  FOREIGN KEY (user_id) REFERENCES users (id)
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_user ON sessions (user_id);
CREATE INDEX sessions_expiry ON sessions (expires_at);
