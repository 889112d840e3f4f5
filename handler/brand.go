package handler

import (
	"seckill/service/catalog"
)

func (h *handlers) getShop(c *call) error { return c.ok(h.Brand.Shop(), nil) }

func (h *handlers) editShop(c *call) error {
	return with(c, func(edit catalog.Edit) error { return c.ok(h.Brand.Edit(c.ctx(), edit)) })
}

func (h *handlers) setLogo(c *call) error { return h.setBrandPicture(c, catalog.Logo()) }

func (h *handlers) removeLogo(c *call) error {
	return c.done(h.Brand.RemovePicture(c.ctx(), catalog.Logo()))
}

func (h *handlers) setFrontPicture(c *call) error {
	return h.setBrandPicture(c, catalog.FrontPicture())
}

func (h *handlers) removeFrontPicture(c *call) error {
	return c.done(h.Brand.RemovePicture(c.ctx(), catalog.FrontPicture()))
}

func (h *handlers) setBrandPicture(c *call, spot catalog.Spot) error {
	return h.withPicture(c, func(upload []byte) error { return c.ok(h.Brand.SetPicture(c.Request.Context(), spot, upload)) })
}
