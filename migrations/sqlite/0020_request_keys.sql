-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.
CREATE TABLE request_keys (
  id          BLOB NOT NULL PRIMARY KEY,
  fingerprint BLOB NOT NULL,
  result      TEXT NOT NULL
) STRICT;
