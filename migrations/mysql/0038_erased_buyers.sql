-- +goose Up
-- The running sales in which an erased external account had ordered, under a keyed hash of its issuer and subject.
CREATE TABLE IF NOT EXISTS erased_buyers (
  id      BINARY(16) NOT NULL,
  sale_id BIGINT     NOT NULL,
  PRIMARY KEY (id, sale_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The ids of those sales, on the next account of that subject.
ALTER TABLE users ADD COLUMN barred_sales TEXT;
