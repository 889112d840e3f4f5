-- +goose Up
-- These two tables took values of any type. SQLite makes a table STRICT only as it creates it.
CREATE TABLE strict_past_goods (
  last_order INTEGER NOT NULL PRIMARY KEY,
  variant_id INTEGER NOT NULL,
  title      TEXT    NOT NULL,
  name       TEXT    NOT NULL,
  sku        TEXT    NOT NULL,
  picture    TEXT    NOT NULL
) STRICT;
INSERT INTO strict_past_goods SELECT last_order, variant_id, title, name, sku, picture FROM past_goods;
DROP TABLE past_goods;
ALTER TABLE strict_past_goods RENAME TO past_goods;
CREATE INDEX past_goods_variant ON past_goods (variant_id);

CREATE TABLE strict_sign_ups (
  email      TEXT    NOT NULL PRIMARY KEY,
  id         INTEGER NOT NULL,
  mails      INTEGER NOT NULL,
  guesses    INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;
INSERT INTO strict_sign_ups SELECT email, id, mails, guesses, expires_at FROM sign_ups;
DROP TABLE sign_ups;
ALTER TABLE strict_sign_ups RENAME TO sign_ups;
