-- +goose Up
ALTER TABLE checkouts ADD COLUMN district TEXT NOT NULL DEFAULT '';
ALTER TABLE saved_addresses ADD COLUMN district TEXT NOT NULL DEFAULT '';
