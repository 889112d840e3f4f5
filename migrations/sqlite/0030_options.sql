-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.
ALTER TABLE variants ADD COLUMN options TEXT NOT NULL DEFAULT '';
ALTER TABLE variants ADD COLUMN picture TEXT NOT NULL DEFAULT '';
