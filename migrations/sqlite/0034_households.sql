-- +goose Up
ALTER TABLE sales ADD COLUMN one_per_address INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN let_through INTEGER NOT NULL DEFAULT 0;

-- An order has a row here while it has an address in a sale with one_per_address. household is a hash of the two.
CREATE TABLE households (
  order_id  INTEGER NOT NULL PRIMARY KEY,
  household INTEGER NOT NULL
) STRICT;
CREATE INDEX households_household ON households (household);
