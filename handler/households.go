package handler

import (
	"seckill/domain"
	"seckill/service/order"
)

func (h *handlers) letOrderThrough(c *call) error {
	return c.ok(h.Orders.LetThrough(c.ctx(), c.actor, c.orderID()))
}

func (h *handlers) listGroups(c *call) error {
	return list(c,
		// A large sale's addresses may take longer to read than an ordinary request is given.
		func(page domain.Page) ([]*order.Group, error) {
			return h.Orders.Groups(c.Request.Context(), c.id(), page)
		},
		func(group *order.Group) int64 { return group.Position })
}

func (h *handlers) cancelOrders(c *call) error {
	var body struct {
		OrderIDs []string `json:"order_ids"`
		Reason   string   `json:"reason"`
	}
	if err := c.bind(&body); err != nil {
		return err
	}
	orders, err := h.Payments.CancelAll(c.ctx(), c.actor, c.id(), body.OrderIDs, c.remark(body.Reason))
	return whole(c, orders, err)
}
