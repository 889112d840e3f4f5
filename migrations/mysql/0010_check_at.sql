-- +goose Up
-- This stands apart from the copy into checks, which could not run again without the column.
DROP INDEX payments_due ON payments;
ALTER TABLE payments DROP COLUMN check_at;
