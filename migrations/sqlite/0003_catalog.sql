-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

CREATE TABLE products (
  id          INTEGER NOT NULL PRIMARY KEY,
  handle      TEXT    NOT NULL,
  title       TEXT    NOT NULL,
  description TEXT    NOT NULL,
  pictures    TEXT    NOT NULL,
  archived    INTEGER NOT NULL,
  created_at  INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX products_handle ON products (handle);

CREATE TABLE variants (
  id         INTEGER NOT NULL PRIMARY KEY,
  product_id INTEGER NOT NULL,
  sku        TEXT,
  name       TEXT    NOT NULL,
  price      INTEGER NOT NULL CHECK (price >= 0),
  stock      INTEGER NOT NULL CHECK (stock >= 0),
  archived   INTEGER NOT NULL,
  FOREIGN KEY (product_id) REFERENCES products (id)
) STRICT;
CREATE UNIQUE INDEX variants_sku ON variants (sku);
CREATE INDEX variants_product ON variants (product_id);

CREATE TABLE pictures (
  name    TEXT    NOT NULL PRIMARY KEY,
  content BLOB    NOT NULL
) STRICT;

CREATE TABLE stock_adjustments (
  id              INTEGER NOT NULL PRIMARY KEY,
  sale_id         INTEGER NOT NULL,
  variant_id      INTEGER NOT NULL,
  delta           INTEGER NOT NULL,
  idempotency_key BLOB,
  created_at      INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX stock_adjustments_key ON stock_adjustments (sale_id, idempotency_key);
