-- +goose Up
DROP INDEX payments_due;
ALTER TABLE payments DROP COLUMN check_at;
