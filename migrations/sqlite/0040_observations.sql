-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

CREATE TABLE observations (
  name   TEXT    NOT NULL PRIMARY KEY,
  at     INTEGER NOT NULL,
  detail TEXT    NOT NULL
) STRICT;

INSERT INTO observations (name, at, detail) VALUES ('began', unixepoch() * 1000, '');
