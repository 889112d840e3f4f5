package handler

import (
	"seckill/domain"
	"seckill/service/sale"
)

func (h *handlers) listAllSales(c *call) error {
	filter := sale.Filter{
		Archived: c.Query("archived") == "true",
		Search:   c.Query("q"),
		Stage:    c.Query("stage"),
		Mode:     c.Query("mode"),
		From:     c.Query("from"),
		To:       c.Query("to"),
		TimeZone: h.Brand.Shop().TimeZone,
	}
	return list(c,
		func(page domain.Page) ([]domain.SaleView, error) {
			sales, err := h.Sales.List(c.ctx(), filter, page)
			return domain.SaleViews(sales, h.Shop, h.Store.Now()), err
		},
		func(s domain.SaleView) int64 { return int64(s.ID) })
}

func (h *handlers) getToday(c *call) error {
	return c.ok(h.Orders.Today(c.ctx(), h.Brand.Shop().TimeZone))
}
