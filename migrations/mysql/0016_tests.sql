-- +goose Up
-- A test payment moves no money. An order needs no mark of its own: its shopper or its payment has it.
ALTER TABLE payments ADD COLUMN test BOOLEAN NOT NULL DEFAULT 0;
UPDATE payments SET test = 1 WHERE method = 'test' OR method = 'stripe' AND SUBSTR(session, 1, 8) = 'cs_test_';

ALTER TABLE events ADD COLUMN test BOOLEAN NOT NULL DEFAULT 0;
UPDATE events SET test = 1 WHERE user_id IN (SELECT id FROM users WHERE role = 'shopper' AND kind IN ('test', 'rehearsal'));
UPDATE events SET test = 1 WHERE order_id IN (SELECT order_id FROM payments WHERE test) AND EXISTS (
  SELECT 1 FROM payments p WHERE p.order_id = events.order_id AND p.test
    AND (p.applied AND events.at >= p.paid_at OR INSTR(events.detail, CONCAT('"method":"', p.method)) > 0));

-- A sale sells nothing more to the test shoppers whose ids go up to tests_through.
-- Each entry that is removed with them leaves a gap in the entries' numbers.
ALTER TABLE sales ADD COLUMN tests_through BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sales ADD COLUMN removed_entries BIGINT NOT NULL DEFAULT 0;
