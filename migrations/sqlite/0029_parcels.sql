-- +goose Up
-- An order that travels with an earlier one names the order that paid the shipping fee, and how much it was spared.
ALTER TABLE orders ADD COLUMN joined_to INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN shipping_waived INTEGER NOT NULL DEFAULT 0;

-- A shopper may save one address ahead of any order.
CREATE TABLE saved_addresses (
  user_id  INTEGER NOT NULL PRIMARY KEY,
  email    TEXT NOT NULL,
  name     TEXT NOT NULL,
  phone    TEXT NOT NULL,
  line1    TEXT NOT NULL,
  line2    TEXT NOT NULL,
  city     TEXT NOT NULL,
  region   TEXT NOT NULL,
  postcode TEXT NOT NULL,
  country  TEXT NOT NULL
) STRICT;
