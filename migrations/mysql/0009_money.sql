-- +goose Up
-- An empty list stands for the default. Older sales keep all the methods that they offered.
ALTER TABLE sales ADD COLUMN payment_methods VARCHAR(1000) NOT NULL DEFAULT '["stripe","bank_transfer"]';

-- A purchase writes neither of these. confirm_by is set while a hold waits for a provider.
ALTER TABLE orders ADD COLUMN confirm_by BIGINT NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN returned BIGINT NOT NULL DEFAULT 0;
UPDATE orders SET returned = quantity WHERE live IS NULL AND id IN (SELECT order_id FROM payments WHERE applied);
ALTER TABLE refunds ADD COLUMN returned BIGINT NOT NULL DEFAULT 0;

ALTER TABLE checkouts ADD COLUMN shipping BIGINT NOT NULL DEFAULT 0;
UPDATE checkouts SET shipping = (SELECT total - subtotal FROM orders WHERE id = checkouts.order_id);

ALTER TABLE payments ADD COLUMN awaited BOOLEAN NOT NULL DEFAULT 0;
UPDATE payments SET awaited = 1 WHERE url <> '';

-- A check has its payment's id, and goes once there is nothing more to ask.
CREATE TABLE IF NOT EXISTS checks (
  id              BIGINT      NOT NULL PRIMARY KEY,
  order_id        BIGINT      NOT NULL,
  priority        BIGINT      NOT NULL,
  status          VARCHAR(16) NOT NULL,
  attempts        BIGINT      NOT NULL,
  last_error      TEXT        NOT NULL,
  next_attempt_at BIGINT      NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
CREATE INDEX checks_due ON checks (status, priority, next_attempt_at);
INSERT IGNORE INTO checks
  SELECT id, order_id, CASE check_at WHEN 1 THEN 2 ELSE 0 END, 'pending', 0, '', check_at FROM payments WHERE check_at > 0;

CREATE TABLE IF NOT EXISTS disputes (
  id         BIGINT      NOT NULL PRIMARY KEY,
  order_id   BIGINT      NOT NULL,
  payment_id BIGINT      NOT NULL,
  reference  VARBINARY(255) NOT NULL,
  amount     BIGINT      NOT NULL,
  status     VARCHAR(16) NOT NULL,
  changed_at BIGINT      NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
CREATE INDEX disputes_order ON disputes (order_id);
INSERT IGNORE INTO disputes SELECT id, order_id, id, '', amount, dispute, paid_at FROM payments WHERE dispute <> '';
