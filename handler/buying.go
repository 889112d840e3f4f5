package handler

import (
	"seckill/domain"
	"seckill/service/gate"
	"seckill/service/purchase"
)

func (h *handlers) listSales(c *call) error {
	page, err := c.page()
	if err != nil {
		return err
	}
	return c.file(h.Storefront.ListJSON(page))
}

func (h *handlers) getSale(c *call) error { return c.file(h.Storefront.SaleJSON(c.id())) }

func (h *handlers) getStock(c *call) error { return c.file(h.Storefront.StockJSON(c.id())) }

func (h *handlers) issueCaptcha(c *call) error {
	return with(c, func(request gate.CaptchaRequest) error {
		sale, err := h.Storefront.Sale(c.id())
		if err != nil {
			return err
		}
		return c.created(h.Captchas.Issue(c.ctx(), sale, c.caller.UserID, request))
	})
}

func (h *handlers) issuePass(c *call) error {
	var body struct {
		CaptchaID     string `json:"captcha_id"`
		CaptchaAnswer string `json:"captcha_answer"`
	}
	if err := c.bind(&body); err != nil {
		return err
	}
	sale, err := h.Storefront.Sale(c.id())
	if err != nil {
		return err
	}
	return c.created(h.Captchas.Solve(sale.ID, c.caller.UserID, body.CaptchaID, body.CaptchaAnswer))
}

func (h *handlers) placeOrder(c *call) error {
	body := struct {
		VariantID domain.ID `json:"variant_id"`
		Quantity  int64     `json:"quantity"`
		Pass      string    `json:"pass"`
	}{Quantity: 1}
	if err := c.bind(&body); err != nil {
		return err
	}
	key, err := c.key()
	if err != nil {
		return err
	}
	sale, err := h.Storefront.Sale(c.id())
	if err != nil {
		return err
	}
	return c.created(h.Purchases.Buy(c.Request.Context(), sale.ID, purchase.Request{
		UserID: c.caller.UserID, VariantID: body.VariantID, Quantity: body.Quantity, Key: key,
		Barred: h.Passes.Check(sale, c.caller.UserID, body.Pass),
	}))
}
