-- +goose Up
-- A mail is dropped once its time has passed, or its order has left the status. 0 sets no such bound.
ALTER TABLE mails ADD COLUMN expires_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE mails ADD COLUMN order_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE mails ADD COLUMN order_status VARCHAR(16) NOT NULL DEFAULT '';
ALTER TABLE mails ADD COLUMN priority BIGINT NOT NULL DEFAULT 0;
CREATE INDEX mails_next ON mails (status, priority, next_attempt_at);
DROP INDEX mails_due ON mails;

-- Offers and receipts have cursors of their own, which go on from where the one for all mail stood.
INSERT IGNORE INTO cursors (reader, sale_id, number) SELECT 'mail:offers', sale_id, number FROM cursors WHERE reader = 'mail';
INSERT IGNORE INTO cursors (reader, sale_id, number) SELECT 'mail:receipts', sale_id, number FROM cursors WHERE reader = 'mail';

ALTER TABLE webhooks ADD COLUMN disabled_reason VARCHAR(16) NOT NULL DEFAULT '';
ALTER TABLE webhooks ADD COLUMN old_secret VARCHAR(255) NOT NULL DEFAULT '';
ALTER TABLE webhooks ADD COLUMN old_secret_until BIGINT NOT NULL DEFAULT 0;
