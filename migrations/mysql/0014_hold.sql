-- +goose Up
-- A shop that has gone back in time is on hold from held_since until it is reopened.
-- Its payment providers are then asked about all that they have had from ask_since on.
ALTER TABLE shop ADD COLUMN held_since BIGINT NOT NULL DEFAULT 0;
ALTER TABLE shop ADD COLUMN ask_since BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sales ADD COLUMN on_hold BOOLEAN NOT NULL DEFAULT 0;

-- Going back moves a sale's counter of events ahead, to this number.
ALTER TABLE sales ADD COLUMN skipped_events BIGINT NOT NULL DEFAULT 0;
