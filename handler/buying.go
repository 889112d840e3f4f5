package handler

import (
	"net/http"

	"seckill/domain"
	"seckill/service/order"
)

// orderBytes holds a usual order as JSON.
const orderBytes = 352

func (h *handlers) listSales(c *call) error {
	page, err := c.page()
	if err != nil {
		return err
	}
	return c.file(h.Storefront.ListJSON(page))
}

func (h *handlers) getSale(c *call) error { return c.file(h.Storefront.SaleJSON(c.id())) }

func (h *handlers) getStock(c *call) error { return c.file(h.Storefront.StockJSON(c.id())) }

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
	if sale.Rehearsal != c.caller.Rehearsing {
		return domain.Missing("sale")
	}
	opensAt, barred := h.Passes.Check(sale, c.caller, body.Pass)
	placed, err := h.Orders.Buy(c.Request.Context(), sale.ID, order.Purchase{
		OrderRequest: domain.OrderRequest{
			UserID: c.caller.UserID, VariantID: body.VariantID, Quantity: body.Quantity, Key: key, Test: c.caller.Test || c.caller.Rehearsing,
		},
		Barred: barred, OpensAt: opensAt,
	})
	if err != nil {
		return err
	}
	c.begin(http.StatusCreated, jsonType)
	_, err = c.Writer.Write(append(placed.AppendJSON(make([]byte, 0, orderBytes)), '\n'))
	return err
}
