-- +goose Up
-- These are the variants that a shopper in a waiting room has ranked. The unused ones are 0.
ALTER TABLE entries ADD COLUMN wish1 BIGINT NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN wish2 BIGINT NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN wish3 BIGINT NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN wish4 BIGINT NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN wish5 BIGINT NOT NULL DEFAULT 0;

-- placed counts the sale's rows in places, and served is the last place whose wishes have been decided.
ALTER TABLE sales ADD COLUMN has_wishes BOOLEAN NOT NULL DEFAULT 0;
ALTER TABLE sales ADD COLUMN placed BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sales ADD COLUMN served BIGINT NOT NULL DEFAULT 0;

-- This is the shuffled order of the entries from before the start. Later entries follow by their numbers.
CREATE TABLE IF NOT EXISTS places (
  sale_id BIGINT NOT NULL,
  place   BIGINT NOT NULL,
  number  BIGINT NOT NULL,
  PRIMARY KEY (sale_id, place)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
