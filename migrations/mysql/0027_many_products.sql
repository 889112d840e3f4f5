-- +goose Up
ALTER TABLE sales ADD COLUMN title VARCHAR(255) NOT NULL DEFAULT '';
ALTER TABLE sales ADD COLUMN notice VARCHAR(500) NOT NULL DEFAULT '';
ALTER TABLE sales ADD COLUMN max_orders BIGINT NOT NULL DEFAULT 1;

-- This is the sale's version at the item's last change, so that a lane reads again only the items that have changed.
ALTER TABLE items ADD COLUMN version BIGINT NOT NULL DEFAULT 0;

-- goods is the order's product, or 0 in a sale that allows one order. The index thus admits one live order
-- for each product, or one in all.
ALTER TABLE orders ADD COLUMN goods BIGINT NOT NULL DEFAULT 0;
ALTER TABLE orders DROP KEY orders_one_live, ADD UNIQUE KEY orders_one_live (user_id, sale_id, goods, live);
