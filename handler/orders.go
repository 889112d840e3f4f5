package handler

import (
	"cmp"
	"io"

	"seckill/domain"
	"seckill/service/order"
	"seckill/service/sheet"
)

func (h *handlers) checkOut(c *call) error {
	return with(c, func(address domain.Address) error {
		return c.ok(h.Orders.CheckOut(c.ctx(), c.actor, c.orderID(), address))
	})
}

func (h *handlers) getAddress(c *call) error {
	sale, err := c.queryID("sale_id")
	if err != nil {
		return err
	}
	return c.ok(h.Orders.KnownAddress(c.ctx(), c.caller.UserID, sale))
}

func (h *handlers) saveAddress(c *call) error {
	return with(c, func(address domain.Address) error {
		return c.ok(h.Orders.SaveAddress(c.ctx(), c.caller.UserID, address))
	})
}

func (h *handlers) forgetAddress(c *call) error {
	return c.done(h.Orders.ForgetAddress(c.ctx(), c.caller.UserID))
}

func (h *handlers) getOrder(c *call) error {
	return c.ok(h.Orders.Get(c.ctx(), c.actor, c.orderID()))
}

// orderFilter reads the query that lists and exports share. Each route's table says which names it takes.
func (h *handlers) orderFilter(c *call) (order.Filter, error) {
	sale, saleErr := c.queryID("sale_id")
	user, userErr := c.queryID("user_id")
	return order.Filter{
		SaleID:         sale,
		UserID:         user,
		Status:         domain.OrderStatus(c.Query("status")),
		Search:         c.Query("q"),
		CreatedFrom:    c.Query("created_from"),
		CreatedTo:      c.Query("created_to"),
		NeedsAttention: c.Query("needs_attention") == "true",
		IDs:            c.Query("ids"),
	}, cmp.Or(saleErr, userErr)
}

func (h *handlers) listOrders(c *call) error {
	filter, err := h.orderFilter(c)
	if err != nil {
		return err
	}
	return list(c,
		func(page domain.Page) ([]*domain.OrderView, error) {
			return h.Orders.List(c.ctx(), c.actor, filter, page)
		},
		func(o *domain.OrderView) int64 { return int64(o.ID) })
}

func (h *handlers) exportOrders(c *call) error {
	filter, err := h.orderFilter(c)
	if err != nil {
		return err
	}
	return c.export("orders", func(format sheet.Format, to io.Writer) error {
		return h.Orders.Export(c.Request.Context(), filter, format, to)
	})
}
