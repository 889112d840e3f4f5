-- +goose Up
-- A row holds the words of the orders whose ids agree in all but their last 7 bits. While its revision
-- is not 0, the words are missing, and a search reads those orders themselves.
CREATE TABLE search_blocks (
  block    INTEGER NOT NULL PRIMARY KEY,
  revision INTEGER NOT NULL,
  words    BLOB    NOT NULL
) STRICT;
CREATE INDEX search_blocks_revision ON search_blocks (revision);

INSERT INTO search_blocks (block, revision, words)
  SELECT order_id >> 7, 1, x'' FROM checkouts UNION SELECT order_id >> 7, 1, x'' FROM shipments;
