package handler

import (
	"cmp"
	"context"
	"strconv"

	"seckill/domain"
	"seckill/service/sale"
)

func (h *handlers) createSale(c *call) error {
	return withKey(c, func(input sale.NewSale, key domain.RequestKey) error {
		input.Key = key
		input.TimeZone = cmp.Or(input.TimeZone, new(h.Brand.Shop().TimeZone))
		return c.created(h.view(h.Sales.Create(c.ctx(), input)))
	})
}

func (h *handlers) editSale(c *call) error {
	return with(c, func(edit sale.Edit) error { return c.ok(h.view(h.Sales.Edit(c.ctx(), c.id(), edit))) })
}

func (h *handlers) addItem(c *call) error {
	return withKey(c, func(item sale.ItemRules, key domain.RequestKey) error {
		return c.created(h.view(h.Sales.AddItem(c.ctx(), c.id(), item, key)))
	})
}

func (h *handlers) getExactSale(c *call) error { return h.onSale(c, h.Sales.Get) }
func (h *handlers) pauseSale(c *call) error    { return h.onSale(c, h.Sales.Pause) }
func (h *handlers) resumeSale(c *call) error   { return h.onSale(c, h.Sales.Resume) }
func (h *handlers) endSale(c *call) error      { return h.onSale(c, h.Sales.End) }

func (h *handlers) archiveSale(c *call) error {
	_, err := h.Sales.Archive(c.ctx(), c.id())
	return c.done(err)
}

func (h *handlers) adjustItem(c *call) error {
	var body struct {
		VariantID domain.ID `json:"variant_id"`
		Delta     int64     `json:"delta"`
	}
	key, err := c.key()
	if err != nil {
		return err
	}
	if err := c.bind(&body); err != nil {
		return err
	}
	return c.created(h.Sales.AdjustItem(c.ctx(), c.id(), body.VariantID, body.Delta, key))
}

func (h *handlers) getLive(c *call) error {
	seconds, err := strconv.ParseInt(c.DefaultQuery("seconds", "300"), 10, 64)
	if err != nil || seconds < sale.MinSeconds || seconds > sale.MaxSeconds {
		return domain.Invalid("seconds", "not_whole_between", "must be a whole number from {least} to {most}",
			sale.MinSeconds, sale.MaxSeconds)
	}
	return c.ok(h.Activity.Live(c.ctx(), h.Shop, c.id(), seconds))
}

func (h *handlers) getDemand(c *call) error {
	return c.ok(h.Sales.Demand(c.ctx(), c.id(), c.Query("missed") == "true"))
}

func (h *handlers) listReadings(c *call) error {
	readings, err := domain.Readings(c.Query("local"), cmp.Or(c.Query("time_zone"), h.Brand.Shop().TimeZone))
	return whole(c, readings, err)
}

func (h *handlers) onSale(c *call, act func(context.Context, domain.ID) (*domain.Sale, error)) error {
	return c.ok(h.view(act(c.ctx(), c.id())))
}

func (h *handlers) view(s *domain.Sale, err error) (domain.SaleView, error) {
	if err != nil {
		return domain.SaleView{}, err
	}
	return s.View(h.Shop, h.Store.Now()), nil
}
