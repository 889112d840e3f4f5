-- +goose Up
-- This is the provider's reason for a refund that failed.
ALTER TABLE refunds ADD COLUMN failure VARCHAR(500) NOT NULL DEFAULT '';
