-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

CREATE TABLE entries (
  sale_id    INTEGER NOT NULL,
  number     INTEGER NOT NULL,
  user_id    INTEGER NOT NULL,
  variant_id INTEGER NOT NULL,
  PRIMARY KEY (sale_id, number)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX entries_once ON entries (user_id, sale_id);

CREATE TABLE draws (
  sale_id      INTEGER NOT NULL PRIMARY KEY,
  secret       TEXT    NOT NULL,
  beacon       TEXT    NOT NULL,
  beacon_value TEXT    NOT NULL,
  entries_hash TEXT    NOT NULL,
  ranked       INTEGER NOT NULL,
  prizes       TEXT    NOT NULL,
  FOREIGN KEY (sale_id) REFERENCES sales (id)
) STRICT;

CREATE TABLE ranks (
  sale_id    INTEGER NOT NULL,
  variant_id INTEGER NOT NULL,
  position   INTEGER NOT NULL,
  user_id    INTEGER NOT NULL,
  PRIMARY KEY (sale_id, variant_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE waiters (
  sale_id    INTEGER NOT NULL,
  variant_id INTEGER NOT NULL,
  position   INTEGER NOT NULL,
  user_id    INTEGER NOT NULL,
  PRIMARY KEY (sale_id, variant_id, position)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX waiters_once ON waiters (user_id, sale_id);

CREATE TABLE access_codes (
  id         INTEGER NOT NULL PRIMARY KEY,
  sale_id    INTEGER NOT NULL,
  code       TEXT    NOT NULL,
  single_use INTEGER NOT NULL,
  opens_at   INTEGER NOT NULL,
  used_by    INTEGER NOT NULL,
  FOREIGN KEY (sale_id) REFERENCES sales (id)
) STRICT;
CREATE UNIQUE INDEX access_codes_code ON access_codes (sale_id, code);
