-- +goose Up
-- An order has a row here once the merchant's own checkout has confirmed it. One reference pays for one order.
CREATE TABLE IF NOT EXISTS confirmations (
  order_id  BIGINT       NOT NULL PRIMARY KEY,
  reference VARCHAR(255) NOT NULL,
  UNIQUE KEY confirmations_reference (reference)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
