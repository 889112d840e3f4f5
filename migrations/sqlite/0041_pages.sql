-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

ALTER TABLE brand ADD COLUMN seller TEXT NOT NULL DEFAULT '';
ALTER TABLE brand ADD COLUMN contact_email TEXT NOT NULL DEFAULT '';
ALTER TABLE brand ADD COLUMN footer TEXT NOT NULL DEFAULT '';

CREATE TABLE articles (
  id          INTEGER NOT NULL PRIMARY KEY,
  slug        TEXT    NOT NULL,
  title       TEXT    NOT NULL,
  at_checkout INTEGER NOT NULL,
  markdown    TEXT    NOT NULL
) STRICT;
CREATE UNIQUE INDEX articles_slug ON articles (slug);
