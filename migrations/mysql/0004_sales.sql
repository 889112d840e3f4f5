-- +goose Up
CREATE TABLE IF NOT EXISTS sales (
  id                     BIGINT      NOT NULL AUTO_INCREMENT PRIMARY KEY,
  product_id             BIGINT      NOT NULL,
  mode                   VARCHAR(16) NOT NULL,
  starts_at              BIGINT      NOT NULL,
  ends_at                BIGINT      NOT NULL,
  time_zone              VARCHAR(64) NOT NULL,
  captcha                BOOLEAN     NOT NULL,
  code_required          BOOLEAN     NOT NULL,
  require_verified_email BOOLEAN     NOT NULL,
  accounts_before        BIGINT      NOT NULL,
  admit_per_second       BIGINT      NOT NULL,
  waitlist               BOOLEAN     NOT NULL,
  max_quantity           BIGINT      NOT NULL,
  hold_seconds           BIGINT      NOT NULL,
  shipping_fee           BIGINT      NOT NULL,
  ship_countries         TEXT        NOT NULL,
  paused                 BOOLEAN     NOT NULL,
  draft                  BOOLEAN     NOT NULL,
  rehearsal              BOOLEAN     NOT NULL,
  archived               BOOLEAN     NOT NULL,
  closed_at              BIGINT      NOT NULL,
  sold_out_at            BIGINT      NOT NULL,
  drawn_at               BIGINT      NOT NULL,
  last_event             BIGINT      NOT NULL,
  pruned_events          BIGINT      NOT NULL,
  joined                 BIGINT      NOT NULL,
  early                  BIGINT      NOT NULL,
  sealed                 BOOLEAN     NOT NULL,
  mark                   BIGINT      NOT NULL,
  mark_at                BIGINT      NOT NULL,
  waitlisted             BIGINT      NOT NULL,
  KEY sales_product (product_id),
  FOREIGN KEY (product_id) REFERENCES products (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS items (
  sale_id    BIGINT NOT NULL,
  variant_id BIGINT NOT NULL,
  price      BIGINT NOT NULL CHECK (price >= 0),
  stock      BIGINT NOT NULL CHECK (stock >= 0),
  allotted   BIGINT NOT NULL,
  given_back BIGINT NOT NULL,
  waiting    BIGINT NOT NULL CHECK (waiting >= 0),
  PRIMARY KEY (sale_id, variant_id),
  KEY items_variant (variant_id),
  FOREIGN KEY (sale_id) REFERENCES sales (id),
  FOREIGN KEY (variant_id) REFERENCES variants (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- A crowd writes orders and events, so they have few indexes and no foreign
-- keys; the audit checks their references. An order's id begins with its
-- sale's, so the primary key lists a sale's orders. live is NULL once an order
-- has given its units back, and NULLs never collide in orders_one_live.
CREATE TABLE IF NOT EXISTS orders (
  id              BIGINT      NOT NULL PRIMARY KEY,
  sale_id         BIGINT      NOT NULL,
  user_id         BIGINT      NOT NULL,
  variant_id      BIGINT      NOT NULL,
  quantity        INT         NOT NULL CHECK (quantity > 0),
  unit_price      BIGINT      NOT NULL,
  subtotal        BIGINT      NOT NULL,
  total           BIGINT      NOT NULL,
  status          VARCHAR(16) NOT NULL,
  live            BOOLEAN     CHECK (live = 1),
  idempotency_key VARBINARY(128),
  created_at      BIGINT      NOT NULL,
  expires_at      BIGINT      NOT NULL,
  UNIQUE KEY orders_one_live (user_id, sale_id, live),
  KEY orders_due (status, expires_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The first event of an order that a shopper placed is the order's own row.
CREATE TABLE IF NOT EXISTS events (
  sale_id  BIGINT      NOT NULL,
  number   BIGINT      NOT NULL,
  type     VARCHAR(32) NOT NULL,
  order_id BIGINT      NOT NULL,
  user_id  BIGINT      NOT NULL,
  at       BIGINT      NOT NULL,
  detail   TEXT,
  PRIMARY KEY (sale_id, number),
  KEY events_order (order_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS cursors (
  reader  VARCHAR(40) NOT NULL,
  sale_id BIGINT      NOT NULL,
  number  BIGINT      NOT NULL,
  PRIMARY KEY (reader, sale_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- How presses of Buy ended, as each process counted them in about a second.
CREATE TABLE IF NOT EXISTS activity (
  id      BIGINT      NOT NULL PRIMARY KEY,
  sale_id BIGINT      NOT NULL,
  at      BIGINT      NOT NULL,
  outcome VARCHAR(32) NOT NULL,
  presses BIGINT      NOT NULL,
  stock   BIGINT      NOT NULL,
  KEY activity_sale (sale_id, at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
