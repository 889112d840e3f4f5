-- +goose Up
-- A row has a variant's names for the orders of one sale, up to last_order.
CREATE TABLE past_goods (
  last_order INTEGER PRIMARY KEY,
  variant_id INTEGER NOT NULL,
  title      TEXT    NOT NULL,
  name       TEXT    NOT NULL,
  sku        TEXT    NOT NULL,
  picture    TEXT    NOT NULL
);
CREATE INDEX past_goods_variant ON past_goods (variant_id);

-- Stored prices keep their meaning when a currency is withdrawn, or its digits change.
ALTER TABLE shop ADD COLUMN currency_digits INTEGER NOT NULL DEFAULT 2;
UPDATE shop SET currency_digits = 0 WHERE currency IN
  ('BIF', 'CLP', 'DJF', 'GNF', 'ISK', 'JPY', 'KMF', 'KRW', 'PYG', 'RWF', 'UGX', 'UYI', 'VND', 'VUV', 'XAF', 'XOF', 'XPF');
UPDATE shop SET currency_digits = 3 WHERE currency IN ('BHD', 'IQD', 'JOD', 'KWD', 'LYD', 'OMR', 'TND');
UPDATE shop SET currency_digits = 4 WHERE currency IN ('CLF', 'UYW');
