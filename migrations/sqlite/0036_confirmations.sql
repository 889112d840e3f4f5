-- +goose Up
-- An order has a row here once the merchant's own checkout has confirmed it. One reference pays for one order.
CREATE TABLE confirmations (
  order_id  INTEGER NOT NULL PRIMARY KEY,
  reference TEXT    NOT NULL
) STRICT;
CREATE UNIQUE INDEX confirmations_reference ON confirmations (reference);
