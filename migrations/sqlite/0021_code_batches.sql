-- +goose Up
-- The codes that one request made share a batch, so that a retry of the request can be answered with them.
ALTER TABLE access_codes ADD COLUMN batch_id INTEGER NOT NULL DEFAULT 0;
