-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

CREATE TABLE users (
  id             INTEGER NOT NULL PRIMARY KEY,
  email          TEXT,
  password_hash  TEXT    NOT NULL,
  role           TEXT    NOT NULL,
  kind           TEXT    NOT NULL,
  created_at     INTEGER NOT NULL,
  name           TEXT    NOT NULL DEFAULT '',
  language       TEXT    NOT NULL DEFAULT 'en',
  email_verified INTEGER NOT NULL DEFAULT 0,
  blocked        INTEGER NOT NULL DEFAULT 0,
  two_step       INTEGER NOT NULL DEFAULT 0,
  totp_secret    TEXT    NOT NULL DEFAULT '',
  totp_step      INTEGER NOT NULL DEFAULT 0,
  recovery_salt  TEXT    NOT NULL DEFAULT ''
) STRICT;
CREATE UNIQUE INDEX users_email ON users (email);
CREATE INDEX users_role ON users (role, kind);

CREATE TABLE sessions (
  token_hash BLOB    NOT NULL PRIMARY KEY,
  id         INTEGER NOT NULL,
  user_id    INTEGER NOT NULL,
  agent      TEXT    NOT NULL,
  created_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  FOREIGN KEY (user_id) REFERENCES users (id)
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_user ON sessions (user_id);
CREATE INDEX sessions_expiry ON sessions (expires_at);

CREATE TABLE recovery_codes (
  user_id INTEGER NOT NULL,
  hash    BLOB    NOT NULL,
  PRIMARY KEY (user_id, hash),
  FOREIGN KEY (user_id) REFERENCES users (id)
) STRICT, WITHOUT ROWID;

CREATE TABLE links (
  id         INTEGER NOT NULL PRIMARY KEY,
  token_hash BLOB    NOT NULL,
  purpose    TEXT    NOT NULL,
  user_id    INTEGER NOT NULL,
  email      TEXT    NOT NULL,
  role       TEXT    NOT NULL,
  created_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX links_token ON links (token_hash);
CREATE INDEX links_user ON links (user_id);
CREATE INDEX links_purpose ON links (purpose);

CREATE TABLE actions (
  id      INTEGER NOT NULL PRIMARY KEY,
  user_id INTEGER NOT NULL,
  method  TEXT    NOT NULL,
  path    TEXT    NOT NULL,
  body    TEXT    NOT NULL,
  at      INTEGER NOT NULL
) STRICT;
