-- +goose Up
-- What tops the front page.
ALTER TABLE brand ADD COLUMN heading VARCHAR(100) NOT NULL DEFAULT '';
ALTER TABLE brand ADD COLUMN picture VARCHAR(100) NOT NULL DEFAULT '';
