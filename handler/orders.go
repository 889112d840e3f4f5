package handler

import (
	"cmp"

	"seckill/domain"
	"seckill/service/order"
)

func (h *handlers) checkOut(c *call) error {
	return with(c, func(address domain.Address) error {
		return c.ok(h.Orders.CheckOut(c.ctx(), c.actor, c.orderID(), address))
	})
}

func (h *handlers) getLatestAddress(c *call) error {
	address, err := h.Orders.LatestAddress(c.ctx(), c.caller.UserID)
	return c.ok(map[string]*domain.Address{"address": address}, err)
}

func (h *handlers) getOrder(c *call) error {
	return c.ok(h.Orders.Get(c.ctx(), c.actor, c.orderID()))
}

func (h *handlers) listOrders(c *call) error {
	sale, saleErr := c.queryID("sale_id")
	user, userErr := c.queryID("user_id")
	if err := cmp.Or(saleErr, userErr); err != nil {
		return err
	}
	filter := order.Filter{SaleID: sale, UserID: user, Status: domain.OrderStatus(c.Query("status")), Search: c.Query("q")}
	return list(c,
		func(page domain.Page) ([]*domain.OrderView, error) {
			return h.Orders.List(c.ctx(), c.actor, filter, page)
		},
		func(o *domain.OrderView) int64 { return int64(o.ID) })
}
