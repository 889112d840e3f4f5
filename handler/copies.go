package handler

import (
	"cmp"

	"seckill/domain"
	"seckill/service/sale"
)

func (h *handlers) listSaleProducts(c *call) error {
	products, err := h.Sales.Products(c.ctx(), c.id())
	return whole(c, products, err)
}

func (h *handlers) previewCopies(c *call) error {
	return with(c, func(input sale.NewCopies) error {
		input.TimeZone = cmp.Or(input.TimeZone, h.Brand.Shop().TimeZone)
		return c.ok(h.Sales.PlanCopies(c.ctx(), c.id(), input))
	})
}

func (h *handlers) copySale(c *call) error {
	return withKey(c, func(input sale.NewCopies, key domain.RequestKey) error {
		input.TimeZone = cmp.Or(input.TimeZone, h.Brand.Shop().TimeZone)
		return c.created(h.Sales.Copy(c.ctx(), c.id(), input, key))
	})
}
