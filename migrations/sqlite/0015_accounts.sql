-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

ALTER TABLE users ADD COLUMN maker_id INTEGER NOT NULL DEFAULT 0;

ALTER TABLE mails ADD COLUMN link_id INTEGER NOT NULL DEFAULT 0;

CREATE TABLE sign_ups (
  email      TEXT    NOT NULL PRIMARY KEY,
  id         INTEGER NOT NULL,
  mails      INTEGER NOT NULL,
  guesses    INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
);
