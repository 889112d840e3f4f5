-- +goose Up
CREATE TABLE IF NOT EXISTS products (
  id          BIGINT       NOT NULL PRIMARY KEY,
  handle      VARBINARY(1020) NOT NULL,
  title       VARCHAR(255) NOT NULL,
  description MEDIUMTEXT   NOT NULL,
  pictures    TEXT         NOT NULL,
  archived    BOOLEAN      NOT NULL,
  created_at  BIGINT       NOT NULL,
  UNIQUE KEY products_handle (handle)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS variants (
  id         BIGINT       NOT NULL PRIMARY KEY,
  product_id BIGINT       NOT NULL,
  sku        VARBINARY(400),
  name       VARCHAR(255) NOT NULL,
  price      BIGINT       NOT NULL CHECK (price >= 0),
  stock      BIGINT       NOT NULL CHECK (stock >= 0),
  archived   BOOLEAN      NOT NULL,
  UNIQUE KEY variants_sku (sku),
  KEY variants_product (product_id),
  FOREIGN KEY (product_id) REFERENCES products (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS pictures (
  name    VARBINARY(64) NOT NULL PRIMARY KEY,
  content MEDIUMBLOB    NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- sale_id is 0 where the variant's own stock was adjusted.
CREATE TABLE IF NOT EXISTS stock_adjustments (
  id              BIGINT NOT NULL PRIMARY KEY,
  sale_id         BIGINT NOT NULL,
  variant_id      BIGINT NOT NULL,
  delta           BIGINT NOT NULL,
  idempotency_key VARBINARY(128),
  created_at      BIGINT NOT NULL,
  UNIQUE KEY stock_adjustments_key (sale_id, idempotency_key)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
