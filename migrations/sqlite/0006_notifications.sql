-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

CREATE TABLE mails (
  id              INTEGER NOT NULL PRIMARY KEY,
  user_id         INTEGER NOT NULL,
  recipient       TEXT    NOT NULL,
  subject         TEXT    NOT NULL,
  body            TEXT    NOT NULL,
  status          TEXT    NOT NULL,
  attempts        INTEGER NOT NULL,
  last_error      TEXT    NOT NULL,
  next_attempt_at INTEGER NOT NULL,
  created_at      INTEGER NOT NULL
) STRICT;
CREATE INDEX mails_due ON mails (status, next_attempt_at);

CREATE TABLE webhooks (
  id         INTEGER NOT NULL PRIMARY KEY,
  url        TEXT    NOT NULL,
  events     TEXT    NOT NULL,
  enabled    INTEGER NOT NULL,
  secret     TEXT    NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE deliveries (
  id              INTEGER NOT NULL PRIMARY KEY,
  webhook_id      INTEGER NOT NULL,
  sale_id         INTEGER NOT NULL,
  number          INTEGER NOT NULL,
  type            TEXT    NOT NULL,
  payload         TEXT    NOT NULL,
  status          TEXT    NOT NULL,
  attempts        INTEGER NOT NULL,
  last_status     INTEGER NOT NULL,
  last_error      TEXT    NOT NULL,
  next_attempt_at INTEGER NOT NULL,
  created_at      INTEGER NOT NULL,
  FOREIGN KEY (webhook_id) REFERENCES webhooks (id) ON DELETE CASCADE
) STRICT;
CREATE INDEX deliveries_log ON deliveries (webhook_id, id);
CREATE INDEX deliveries_pending ON deliveries (status, webhook_id, sale_id, number);
