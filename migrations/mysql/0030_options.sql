-- +goose Up
-- These are up to three names, each followed by its value, with tabs between them.
ALTER TABLE variants ADD COLUMN options VARCHAR(1100) NOT NULL DEFAULT '';
-- This is one of the product's pictures, or empty.
ALTER TABLE variants ADD COLUMN picture VARCHAR(1000) NOT NULL DEFAULT '';
