-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

CREATE TABLE shop (
  id          INTEGER NOT NULL PRIMARY KEY CHECK (id = 1),
  namespace   TEXT    NOT NULL,
  secret      BLOB    NOT NULL,
  vault_key   TEXT    NOT NULL,
  currency    TEXT    NOT NULL,
  last_change INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE changes (
  number     INTEGER NOT NULL PRIMARY KEY,
  topic      TEXT    NOT NULL,
  subject_id INTEGER NOT NULL
) STRICT;

CREATE TABLE brand (
  id        INTEGER NOT NULL PRIMARY KEY CHECK (id = 1),
  name      TEXT    NOT NULL,
  logo      TEXT    NOT NULL,
  colour    TEXT    NOT NULL,
  time_zone TEXT    NOT NULL
) STRICT;

INSERT INTO brand VALUES (1, '', '', '', '');
