-- +goose Up
-- The last position on an item's waitlist whose shopper has been told that the sale is over.
ALTER TABLE items ADD COLUMN told_through INTEGER NOT NULL DEFAULT 0;
-- For a sale that has closed already, that is old news.
UPDATE items SET told_through = (SELECT waitlisted FROM sales WHERE sales.id = items.sale_id)
  WHERE waiting > 0 AND sale_id IN (SELECT id FROM sales WHERE closed_at <> 0);
