-- +goose Up
-- A note is staff's text about an order. One with an event_number went to the shopper, in that event's mail.
CREATE TABLE IF NOT EXISTS order_notes (
  id           BIGINT NOT NULL PRIMARY KEY,
  order_id     BIGINT NOT NULL,
  event_number BIGINT NOT NULL,
  author_id    BIGINT NOT NULL,
  text         TEXT   NOT NULL,
  created_at   BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
CREATE INDEX order_notes_order ON order_notes (order_id);

-- A swap has the names that an order's new variant had when staff chose it.
CREATE TABLE IF NOT EXISTS swaps (
  order_id BIGINT         NOT NULL PRIMARY KEY,
  name     VARCHAR(255)   NOT NULL,
  sku      VARBINARY(400) NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- These say which orders have rows in the two tables, so that reading any other order needs no further query.
ALTER TABLE orders ADD COLUMN swapped_from BIGINT NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN has_notes BOOLEAN NOT NULL DEFAULT 0;
