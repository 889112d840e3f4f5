-- +goose Up
-- A row holds the words of the orders whose ids agree in all but their last 7 bits. While its revision
-- is not 0, the words are missing, and a search reads those orders themselves.
CREATE TABLE IF NOT EXISTS search_blocks (
  block    BIGINT     NOT NULL PRIMARY KEY,
  revision BIGINT     NOT NULL,
  words    MEDIUMBLOB NOT NULL,
  KEY search_blocks_revision (revision)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

INSERT IGNORE INTO search_blocks (block, revision, words)
  SELECT order_id >> 7, 1, '' FROM checkouts UNION SELECT order_id >> 7, 1, '' FROM shipments;
