-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.
ALTER TABLE sales ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE sales ADD COLUMN notice TEXT NOT NULL DEFAULT '';
ALTER TABLE sales ADD COLUMN max_orders INTEGER NOT NULL DEFAULT 1;
ALTER TABLE items ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN goods INTEGER NOT NULL DEFAULT 0;
DROP INDEX orders_one_live;
CREATE UNIQUE INDEX orders_one_live ON orders (user_id, sale_id, goods, live);
