-- +goose Up
-- The round of drand that a draw has named, that round's signature, and why it could not be fetched.
ALTER TABLE draws ADD COLUMN drand_round BIGINT NOT NULL DEFAULT 0;
ALTER TABLE draws ADD COLUMN drand_signature VARCHAR(255) NOT NULL DEFAULT '';
ALTER TABLE draws ADD COLUMN drand_fault VARCHAR(255) NOT NULL DEFAULT '';

-- The numbers of the last entries whose shoppers have been mailed their entry, and their result.
ALTER TABLE draws ADD COLUMN entries_told BIGINT NOT NULL DEFAULT 0;
ALTER TABLE draws ADD COLUMN results_told BIGINT NOT NULL DEFAULT 0;
-- For a draw that is over already, that is old news.
UPDATE draws SET results_told = (SELECT joined + removed_entries FROM sales WHERE sales.id = draws.sale_id)
  WHERE sale_id IN (SELECT id FROM sales WHERE drawn_at <> 0 OR closed_at <> 0);
