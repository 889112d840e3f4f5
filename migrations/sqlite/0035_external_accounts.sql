-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

ALTER TABLE users ADD COLUMN issuer TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN subject TEXT;
ALTER TABLE users ADD COLUMN account_created_at INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX users_subject ON users (subject, issuer);

ALTER TABLE users ADD COLUMN email_scope INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX users_scoped_email ON users (email, email_scope);
DROP INDEX users_email;

CREATE TABLE spent_tokens (
  id         BLOB    NOT NULL PRIMARY KEY,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
