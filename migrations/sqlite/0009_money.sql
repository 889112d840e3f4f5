-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.
ALTER TABLE sales ADD COLUMN payment_methods TEXT NOT NULL DEFAULT '["stripe","bank_transfer"]';

ALTER TABLE orders ADD COLUMN confirm_by INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN returned INTEGER NOT NULL DEFAULT 0;
UPDATE orders SET returned = quantity WHERE live IS NULL AND id IN (SELECT order_id FROM payments WHERE applied);
ALTER TABLE refunds ADD COLUMN returned INTEGER NOT NULL DEFAULT 0;

ALTER TABLE checkouts ADD COLUMN shipping INTEGER NOT NULL DEFAULT 0;
UPDATE checkouts SET shipping = (SELECT total - subtotal FROM orders WHERE id = checkouts.order_id);

ALTER TABLE payments ADD COLUMN awaited INTEGER NOT NULL DEFAULT 0;
UPDATE payments SET awaited = 1 WHERE url <> '';

CREATE TABLE checks (
  id              INTEGER     NOT NULL PRIMARY KEY,
  order_id        INTEGER     NOT NULL,
  priority        INTEGER     NOT NULL,
  status          TEXT        NOT NULL,
  attempts        INTEGER     NOT NULL,
  last_error      TEXT        NOT NULL,
  next_attempt_at INTEGER     NOT NULL
) STRICT;
CREATE INDEX checks_due ON checks (status, priority, next_attempt_at);
INSERT INTO checks
  SELECT id, order_id, CASE check_at WHEN 1 THEN 2 ELSE 0 END, 'pending', 0, '', check_at FROM payments WHERE check_at > 0;

CREATE TABLE disputes (
  id         INTEGER     NOT NULL PRIMARY KEY,
  order_id   INTEGER     NOT NULL,
  payment_id INTEGER     NOT NULL,
  reference  TEXT        NOT NULL,
  amount     INTEGER     NOT NULL,
  status     TEXT        NOT NULL,
  changed_at INTEGER     NOT NULL
) STRICT;
CREATE INDEX disputes_order ON disputes (order_id);
INSERT INTO disputes SELECT id, order_id, id, '', amount, dispute, paid_at FROM payments WHERE dispute <> '';
