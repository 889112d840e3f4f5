-- +goose Up
-- An order that travels with an earlier one names the order that paid the shipping fee, and how much it was spared.
ALTER TABLE orders ADD COLUMN joined_to BIGINT NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN shipping_waived BIGINT NOT NULL DEFAULT 0;

-- A shopper may save one address ahead of any order.
CREATE TABLE IF NOT EXISTS saved_addresses (
  user_id  BIGINT NOT NULL PRIMARY KEY,
  email    TEXT NOT NULL,
  name     TEXT NOT NULL,
  phone    TEXT NOT NULL,
  line1    TEXT NOT NULL,
  line2    TEXT NOT NULL,
  city     TEXT NOT NULL,
  region   TEXT NOT NULL,
  postcode TEXT NOT NULL,
  country  TEXT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
