package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"seckill/internal/localserver"
)

// The slot is one sale of many products. wrk/slot.lua has the same number of sizes, and of orders for each shopper.
const slotProducts, slotSizes, slotOrders = 200, 3, 3

// opener opens a sale, and returns it with a function that adapts a load of purchases to it.
type opener func(*shop, context.Context) (saleID string, adapt func(load) load, err error)

func (s *shop) openOneItem(ctx context.Context) (saleID string, adapt func(load) load, err error) {
	saleID, err = s.openSale(ctx, s.rig.shoppers)
	return saleID, func(l load) load { return l }, err
}

func (s *shop) openSlot(ctx context.Context) (saleID string, adapt func(load) load, err error) {
	var items []object
	var variants []string
	for i := range slotProducts {
		sizes := make([]object, slotSizes)
		for size := range sizes {
			sizes[size] = object{"name": fmt.Sprint("Size ", 40+size), "price": 12900, "stock": s.rig.shoppers}
		}
		product, err := s.post(ctx, s.adminToken, "/admin/products", object{"title": fmt.Sprint("Trail running shoes ", i), "variants": sizes})
		if err != nil {
			return "", nil, err
		}
		for _, variant := range product.Variants {
			items = append(items, object{"variant_id": variant.ID, "price": 4900, "stock": s.rig.shoppers})
			variants = append(variants, variant.ID)
		}
	}
	saleID, err = s.openSaleWith(ctx, 1, object{"items": items, "max_orders": slotOrders})
	return saleID, func(l load) load {
		l.script, l.env = "slot.lua", localserver.Env{"VARIANTS": strings.Join(variants, ",")}
		return l
	}, err
}

// slotPurchases spreads the purchases over all the slot's items. Two in three come from a shopper who has an order in it.
func (s *shop) slotPurchases(ctx context.Context, label string) (sample, error) {
	saleID, adapt, err := s.openSlot(ctx)
	if err := errors.Join(err, s.warmUp(ctx)); err != nil {
		return sample{}, err
	}
	got, err := s.withBackgroundWork(ctx, func() (sample, error) {
		return s.rig.measure(ctx, label, s.system, adapt(s.crowd(saleID, s.rig.duration, answerCreated)))
	})
	if err != nil {
		return sample{}, err
	}
	return got, s.finishRun(ctx, "orders", saleID, got.answers)
}
