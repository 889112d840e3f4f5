-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

CREATE TABLE sales (
  id                     INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  product_id             INTEGER NOT NULL,
  mode                   TEXT    NOT NULL,
  starts_at              INTEGER NOT NULL,
  ends_at                INTEGER NOT NULL,
  time_zone              TEXT    NOT NULL,
  captcha                INTEGER NOT NULL,
  code_required          INTEGER NOT NULL,
  require_verified_email INTEGER NOT NULL,
  accounts_before        INTEGER NOT NULL,
  admit_per_second       INTEGER NOT NULL,
  waitlist               INTEGER NOT NULL,
  max_quantity           INTEGER NOT NULL,
  hold_seconds           INTEGER NOT NULL,
  shipping_fee           INTEGER NOT NULL,
  ship_countries         TEXT    NOT NULL,
  paused                 INTEGER NOT NULL,
  draft                  INTEGER NOT NULL,
  rehearsal              INTEGER NOT NULL,
  archived               INTEGER NOT NULL,
  closed_at              INTEGER NOT NULL,
  sold_out_at            INTEGER NOT NULL,
  drawn_at               INTEGER NOT NULL,
  last_event             INTEGER NOT NULL,
  pruned_events          INTEGER NOT NULL,
  joined                 INTEGER NOT NULL,
  early                  INTEGER NOT NULL,
  sealed                 INTEGER NOT NULL,
  mark                   INTEGER NOT NULL,
  mark_at                INTEGER NOT NULL,
  waitlisted             INTEGER NOT NULL,
  FOREIGN KEY (product_id) REFERENCES products (id)
) STRICT;
CREATE INDEX sales_product ON sales (product_id);

CREATE TABLE items (
  sale_id    INTEGER NOT NULL,
  variant_id INTEGER NOT NULL,
  price      INTEGER NOT NULL CHECK (price >= 0),
  stock      INTEGER NOT NULL CHECK (stock >= 0),
  allotted   INTEGER NOT NULL,
  given_back INTEGER NOT NULL,
  waiting    INTEGER NOT NULL CHECK (waiting >= 0),
  PRIMARY KEY (sale_id, variant_id),
  FOREIGN KEY (sale_id) REFERENCES sales (id),
  FOREIGN KEY (variant_id) REFERENCES variants (id)
) STRICT, WITHOUT ROWID;
CREATE INDEX items_variant ON items (variant_id);

CREATE TABLE orders (
  id              INTEGER NOT NULL PRIMARY KEY,
  sale_id         INTEGER NOT NULL,
  user_id         INTEGER NOT NULL,
  variant_id      INTEGER NOT NULL,
  quantity        INTEGER NOT NULL CHECK (quantity > 0),
  unit_price      INTEGER NOT NULL,
  subtotal        INTEGER NOT NULL,
  total           INTEGER NOT NULL,
  status          TEXT    NOT NULL,
  live            INTEGER CHECK (live = 1),
  idempotency_key BLOB,
  created_at      INTEGER NOT NULL,
  expires_at      INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX orders_one_live ON orders (user_id, sale_id, live);
CREATE INDEX orders_due ON orders (status, expires_at);

CREATE TABLE events (
  sale_id  INTEGER NOT NULL,
  number   INTEGER NOT NULL,
  type     TEXT    NOT NULL,
  order_id INTEGER NOT NULL,
  user_id  INTEGER NOT NULL,
  at       INTEGER NOT NULL,
  detail   TEXT,
  PRIMARY KEY (sale_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX events_order ON events (order_id);

CREATE TABLE cursors (
  reader  TEXT    NOT NULL,
  sale_id INTEGER NOT NULL,
  number  INTEGER NOT NULL,
  PRIMARY KEY (reader, sale_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE activity (
  id      INTEGER NOT NULL PRIMARY KEY,
  sale_id INTEGER NOT NULL,
  at      INTEGER NOT NULL,
  outcome TEXT    NOT NULL,
  presses INTEGER NOT NULL,
  stock   INTEGER NOT NULL
) STRICT;
CREATE INDEX activity_sale ON activity (sale_id, at);
