-- +goose Up
-- version grows with every commit to a sale, its items or its orders.
ALTER TABLE sales ADD COLUMN version BIGINT NOT NULL DEFAULT 0;

-- From here on, sealed speaks only of a waiting room.
ALTER TABLE sales ADD COLUMN entries_closed BOOLEAN NOT NULL DEFAULT 0;
UPDATE sales SET entries_closed = 1, sealed = 0 WHERE mode = 'draw' AND sealed;

-- A commit to this one row proves that all earlier commits are on disk.
CREATE TABLE IF NOT EXISTS barrier (
  id      INT    NOT NULL PRIMARY KEY CHECK (id = 1),
  version BIGINT NOT NULL
) ENGINE = InnoDB;
INSERT IGNORE INTO barrier VALUES (1, 0);
