-- +goose Up
-- A note is staff's text about an order. One with an event_number went to the shopper, in that event's mail.
CREATE TABLE order_notes (
  id           INTEGER NOT NULL PRIMARY KEY,
  order_id     INTEGER NOT NULL,
  event_number INTEGER NOT NULL,
  author_id    INTEGER NOT NULL,
  text         TEXT    NOT NULL,
  created_at   INTEGER NOT NULL
) STRICT;
CREATE INDEX order_notes_order ON order_notes (order_id);

-- A swap has the names that an order's new variant had when staff chose it.
CREATE TABLE swaps (
  order_id INTEGER NOT NULL PRIMARY KEY,
  name     TEXT    NOT NULL,
  sku      TEXT    NOT NULL
) STRICT;

-- These say which orders have rows in the two tables, so that reading any other order needs no further query.
ALTER TABLE orders ADD COLUMN swapped_from INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN has_notes INTEGER NOT NULL DEFAULT 0;
