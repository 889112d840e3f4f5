package handler

import (
	"cmp"
	"math"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"seckill/domain"
	"seckill/service/order"
)

// orderBytes is a buffer size that fits a usual order's JSON.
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

func (h *handlers) getSaleProduct(c *call) error {
	return c.file(h.Storefront.ProductJSON(c.id(), domain.ParseID(c.Param("product"))))
}

func (h *handlers) getCalendar(c *call) error { return c.file(h.Storefront.Calendar(c.id())) }

func (h *handlers) getFrontPage(c *call) error {
	page, err := strconv.ParseInt(cmp.Or(c.Query("page"), "1"), 10, 32)
	if err != nil || page < 1 {
		return domain.Invalid("page", "not_whole_up_to", "must be a whole number from 1 to {most}", math.MaxInt32)
	}
	return c.file(h.Storefront.FrontJSON(c.Query("tab"), int(page)))
}

// placeOrder is Buy: admission checks the shopper's pass, and the order service commits the purchase.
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
	decision, err := h.Admission.Decide(c.id(), c.caller, body.Pass)
	if err != nil {
		return err
	}
	placed, err := h.Orders.Buy(c.Request.Context(), decision, order.Purchase{VariantID: body.VariantID, Quantity: body.Quantity, Key: key})
	if err != nil {
		return err
	}
	c.begin(http.StatusCreated, jsonType)
	_, err = c.Writer.Write(append(placed.AppendJSON(make([]byte, 0, orderBytes)), '\n'))
	return err
}

// countLimitedBuys shows the presses of Buy that a rate limit refuses in their sale's live view.
func (h *handlers) countLimitedBuys(c *gin.Context) {
	c.Next()
	if c.Writer.Status() != http.StatusTooManyRequests {
		return
	}
	if sale, err := h.Storefront.Sale(domain.ParseID(c.Param("id"))); err == nil {
		h.Activity.Count(sale.ID, string(domain.RateLimited))
	}
}
