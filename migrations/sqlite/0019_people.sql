-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

CREATE TABLE old_emails (
  user_id INTEGER NOT NULL PRIMARY KEY,
  normal  TEXT    NOT NULL
) STRICT;
CREATE INDEX old_emails_normal ON old_emails (normal);
INSERT INTO old_emails (user_id, normal)
  SELECT id, '' FROM users WHERE LENGTH(email) <> LENGTH(CAST(email AS BLOB)) OR email LIKE '%xn--%';

ALTER TABLE actions ADD COLUMN subject TEXT NOT NULL DEFAULT '';
CREATE INDEX actions_user ON actions (user_id);

CREATE INDEX access_codes_user ON access_codes (used_by);

ALTER TABLE deliveries ADD COLUMN earlier_attempts INTEGER NOT NULL DEFAULT 0;
