-- +goose Up
ALTER TABLE sales ADD COLUMN one_per_address BOOLEAN NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN let_through BOOLEAN NOT NULL DEFAULT 0;

-- An order has a row here while it has an address in a sale with one_per_address. household is a hash of the two.
CREATE TABLE IF NOT EXISTS households (
  order_id  BIGINT NOT NULL PRIMARY KEY,
  household BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
CREATE INDEX households_household ON households (household);
