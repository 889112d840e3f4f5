-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

CREATE TABLE erased_buyers (
  id      BLOB    NOT NULL,
  sale_id INTEGER NOT NULL,
  PRIMARY KEY (id, sale_id)
) STRICT, WITHOUT ROWID;

ALTER TABLE users ADD COLUMN barred_sales TEXT;
