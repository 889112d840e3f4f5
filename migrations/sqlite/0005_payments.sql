-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

CREATE TABLE checkouts (
  order_id INTEGER NOT NULL PRIMARY KEY,
  email    TEXT    NOT NULL,
  name     TEXT    NOT NULL,
  phone    TEXT    NOT NULL,
  line1    TEXT    NOT NULL,
  line2    TEXT    NOT NULL,
  city     TEXT    NOT NULL,
  region   TEXT    NOT NULL,
  postcode TEXT    NOT NULL,
  country  TEXT    NOT NULL,
  FOREIGN KEY (order_id) REFERENCES orders (id)
) STRICT;
CREATE INDEX checkouts_email ON checkouts (email);

CREATE TABLE shipments (
  order_id        INTEGER NOT NULL PRIMARY KEY,
  carrier         TEXT    NOT NULL,
  tracking_number TEXT    NOT NULL,
  shipped_at      INTEGER NOT NULL,
  FOREIGN KEY (order_id) REFERENCES orders (id)
) STRICT;

CREATE TABLE payments (
  id               INTEGER NOT NULL PRIMARY KEY,
  order_id         INTEGER NOT NULL,
  method           TEXT    NOT NULL,
  status           TEXT    NOT NULL,
  amount           INTEGER NOT NULL CHECK (amount >= 0),
  currency         TEXT    NOT NULL,
  applied          INTEGER NOT NULL,
  session          TEXT    NOT NULL,
  reference        TEXT    NOT NULL,
  url              TEXT    NOT NULL,
  instructions     TEXT    NOT NULL,
  dispute          TEXT    NOT NULL,
  created_at       INTEGER NOT NULL,
  paid_at          INTEGER NOT NULL,
  hold_left_millis INTEGER NOT NULL,
  check_at         INTEGER NOT NULL,
  FOREIGN KEY (order_id) REFERENCES orders (id)
) STRICT;
CREATE INDEX payments_order ON payments (order_id);
CREATE INDEX payments_session ON payments (session);
CREATE INDEX payments_reference ON payments (reference);
CREATE INDEX payments_due ON payments (check_at);

CREATE TABLE refunds (
  id          INTEGER NOT NULL PRIMARY KEY,
  order_id    INTEGER NOT NULL,
  payment_id  INTEGER NOT NULL,
  amount      INTEGER NOT NULL CHECK (amount > 0),
  status      TEXT    NOT NULL,
  reason      TEXT    NOT NULL,
  reference   TEXT    NOT NULL,
  request_key TEXT    NOT NULL,
  created_at  INTEGER NOT NULL,
  FOREIGN KEY (payment_id) REFERENCES payments (id)
) STRICT;
CREATE INDEX refunds_order ON refunds (order_id);
CREATE INDEX refunds_payment ON refunds (payment_id);
