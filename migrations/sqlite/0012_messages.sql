-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

ALTER TABLE mails ADD COLUMN expires_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE mails ADD COLUMN order_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE mails ADD COLUMN order_status TEXT NOT NULL DEFAULT '';
ALTER TABLE mails ADD COLUMN priority INTEGER NOT NULL DEFAULT 0;
CREATE INDEX mails_next ON mails (status, priority, next_attempt_at);
DROP INDEX mails_due;

INSERT INTO cursors (reader, sale_id, number) SELECT 'mail:offers', sale_id, number FROM cursors WHERE reader = 'mail';
INSERT INTO cursors (reader, sale_id, number) SELECT 'mail:receipts', sale_id, number FROM cursors WHERE reader = 'mail';

ALTER TABLE webhooks ADD COLUMN disabled_reason TEXT NOT NULL DEFAULT '';
ALTER TABLE webhooks ADD COLUMN old_secret TEXT NOT NULL DEFAULT '';
ALTER TABLE webhooks ADD COLUMN old_secret_until INTEGER NOT NULL DEFAULT 0;
