-- +goose Up
-- A row has a variant's names for the orders of one sale, up to last_order.
CREATE TABLE IF NOT EXISTS past_goods (
  last_order BIGINT         NOT NULL PRIMARY KEY,
  variant_id BIGINT         NOT NULL,
  title      VARCHAR(255)   NOT NULL,
  name       VARCHAR(255)   NOT NULL,
  sku        VARBINARY(400) NOT NULL,
  picture    VARCHAR(1000)  NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
CREATE INDEX past_goods_variant ON past_goods (variant_id);

-- Stored prices keep their meaning when a currency is withdrawn, or its digits change.
ALTER TABLE shop ADD COLUMN currency_digits BIGINT NOT NULL DEFAULT 2;
UPDATE shop SET currency_digits = 0 WHERE currency IN
  ('BIF', 'CLP', 'DJF', 'GNF', 'ISK', 'JPY', 'KMF', 'KRW', 'PYG', 'RWF', 'UGX', 'UYI', 'VND', 'VUV', 'XAF', 'XOF', 'XPF');
UPDATE shop SET currency_digits = 3 WHERE currency IN ('BHD', 'IQD', 'JOD', 'KWD', 'LYD', 'OMR', 'TND');
UPDATE shop SET currency_digits = 4 WHERE currency IN ('CLF', 'UYW');
