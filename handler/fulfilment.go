package handler

import (
	"seckill/domain"
	"seckill/service/order"
)

type extension struct {
	Seconds int64 `json:"seconds"`
}

func (h *handlers) getTimeline(c *call) error {
	events, err := h.Orders.Timeline(c.ctx(), c.actor, c.orderID())
	return whole(c, events, err)
}

func (h *handlers) cancelOrder(c *call) error {
	return c.ok(h.Orders.Cancel(c.ctx(), c.actor, c.orderID()))
}

func (h *handlers) fixAddress(c *call) error {
	return with(c, func(address domain.Address) error {
		return c.ok(h.Orders.FixAddress(c.ctx(), c.actor, c.orderID(), address))
	})
}

func (h *handlers) extendHold(c *call) error {
	return with(c, func(by extension) error { return c.ok(h.Orders.Extend(c.ctx(), c.actor, c.orderID(), by.Seconds)) })
}

func (h *handlers) extendHolds(c *call) error {
	return with(c, func(by extension) error {
		extended, err := h.Orders.ExtendAll(c.ctx(), c.actor, c.id(), by.Seconds)
		return c.ok(map[string]int{"extended": extended}, err)
	})
}

func (h *handlers) shipOrder(c *call) error {
	return with(c, func(tracking order.Tracking) error {
		return c.ok(h.Orders.Ship(c.ctx(), c.actor, c.orderID(), tracking))
	})
}

func (h *handlers) shipOrders(c *call) error {
	var body struct {
		Shipments []order.Parcel `json:"shipments"`
	}
	if err := c.bind(&body); err != nil {
		return err
	}
	results, err := h.Orders.ShipAll(c.Request.Context(), c.actor, body.Shipments)
	return whole(c, results, err)
}

func (h *handlers) getReport(c *call) error { return c.ok(h.Orders.Report(c.ctx(), c.id())) }
