-- +goose Up
-- The console asks on every page what needs a person, and these find those few rows.
CREATE INDEX refunds_status ON refunds (status);
CREATE INDEX disputes_status ON disputes (status);
CREATE INDEX checks_attempts ON checks (attempts);
