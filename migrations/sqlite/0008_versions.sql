-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.
ALTER TABLE sales ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sales ADD COLUMN entries_closed INTEGER NOT NULL DEFAULT 0;
UPDATE sales SET entries_closed = 1, sealed = 0 WHERE mode = 'draw' AND sealed;

CREATE TABLE barrier (
  id      INTEGER NOT NULL PRIMARY KEY CHECK (id = 1),
  version INTEGER NOT NULL
) STRICT;
INSERT INTO barrier VALUES (1, 0);
