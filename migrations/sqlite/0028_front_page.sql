-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

ALTER TABLE brand ADD COLUMN heading TEXT NOT NULL DEFAULT '';
ALTER TABLE brand ADD COLUMN picture TEXT NOT NULL DEFAULT '';
