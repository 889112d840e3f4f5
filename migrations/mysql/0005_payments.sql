-- +goose Up
-- What follows the hold lives beside the order, which keeps a purchase's row small.

CREATE TABLE IF NOT EXISTS checkouts (
  order_id BIGINT         NOT NULL PRIMARY KEY,
  email    VARBINARY(254) NOT NULL,
  name     VARCHAR(200)   NOT NULL,
  phone    VARCHAR(40)    NOT NULL,
  line1    VARCHAR(200)   NOT NULL,
  line2    VARCHAR(200)   NOT NULL,
  city     VARCHAR(200)   NOT NULL,
  region   VARCHAR(200)   NOT NULL,
  postcode VARCHAR(20)    NOT NULL,
  country  CHAR(2)        NOT NULL,
  KEY checkouts_email (email),
  FOREIGN KEY (order_id) REFERENCES orders (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS shipments (
  order_id        BIGINT       NOT NULL PRIMARY KEY,
  carrier         VARCHAR(100) NOT NULL,
  tracking_number VARCHAR(100) NOT NULL,
  shipped_at      BIGINT       NOT NULL,
  FOREIGN KEY (order_id) REFERENCES orders (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS payments (
  id               BIGINT         NOT NULL PRIMARY KEY,
  order_id         BIGINT         NOT NULL,
  method           VARCHAR(16)    NOT NULL,
  status           VARCHAR(16)    NOT NULL,
  amount           BIGINT         NOT NULL CHECK (amount >= 0),
  currency         CHAR(3)        NOT NULL,
  applied          BOOLEAN        NOT NULL,
  session          VARBINARY(255) NOT NULL,
  reference        VARBINARY(255) NOT NULL,
  url              TEXT           NOT NULL,
  instructions     TEXT           NOT NULL,
  dispute          VARCHAR(16)    NOT NULL,
  created_at       BIGINT         NOT NULL,
  paid_at          BIGINT         NOT NULL,
  hold_left_millis BIGINT         NOT NULL,
  check_at         BIGINT         NOT NULL,
  KEY payments_order (order_id),
  KEY payments_session (session),
  KEY payments_reference (reference),
  KEY payments_due (check_at),
  FOREIGN KEY (order_id) REFERENCES orders (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS refunds (
  id              BIGINT         NOT NULL PRIMARY KEY,
  order_id        BIGINT         NOT NULL,
  payment_id      BIGINT         NOT NULL,
  amount          BIGINT         NOT NULL CHECK (amount > 0),
  status          VARCHAR(16)    NOT NULL,
  reason          VARCHAR(32)    NOT NULL,
  reference       VARBINARY(255) NOT NULL,
  request_key     VARBINARY(256) NOT NULL,
  created_at      BIGINT         NOT NULL,
  KEY refunds_order (order_id),
  KEY refunds_payment (payment_id),
  FOREIGN KEY (payment_id) REFERENCES payments (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
