package handler

import (
	"cmp"
	"net/http"
	"strings"

	"seckill/domain"
	"seckill/service/payment"
)

// maxWebhookBytes is far above any webhook that a provider sends.
const maxWebhookBytes = 1 << 20

func (h *handlers) listPaymentMethods(c *call) error { return whole(c, h.Shop.Methods, nil) }

func (h *handlers) listAllPaymentMethods(c *call) error { return whole(c, h.Payments.Terms(), nil) }

func (h *handlers) listOrderMethods(c *call) error {
	methods, err := h.Payments.MethodsOf(c.ctx(), c.actor, c.orderID())
	return whole(c, methods, err)
}

func (h *handlers) startPayment(c *call) error {
	var body struct {
		Method domain.PaymentMethod `json:"method"`
	}
	if err := c.bind(&body); err != nil {
		return err
	}
	return c.created(h.Payments.Start(c.ctx(), c.actor, c.orderID(), body.Method))
}

func (h *handlers) checkPayments(c *call) error {
	return c.done(h.Payments.CheckNow(c.ctx(), c.actor, c.orderID()))
}

func (h *handlers) checkAllPayments(c *call) error {
	return c.done(h.Payments.CheckAll(c.ctx(), c.actor, c.orderID()))
}

func (h *handlers) takeProviderEvent(c *call) error {
	body, err := c.body(maxWebhookBytes)
	if err != nil {
		return err
	}
	method := domain.PaymentMethod(c.Param("method"))
	reply, err := h.Payments.TakeWebhook(c.ctx(), method, c.Request.Header, body)
	h.Setup.NoteWebhook(c.ctx(), method, err)
	if err != nil || reply.Status == 0 {
		return c.done(err)
	}
	c.Data(reply.Status, reply.ContentType, reply.Body)
	return nil
}

func (h *handlers) markPaid(c *call) error {
	var body struct {
		Amount *int64 `json:"amount"`
	}
	if err := c.bind(&body); err != nil {
		return err
	}
	return c.ok(h.Payments.MarkPaid(c.ctx(), c.actor, c.orderID(), body.Amount))
}

func (h *handlers) holdKeys(c *call) error {
	c.Header("Cache-Control", "public, max-age=60")
	c.JSON(http.StatusOK, h.Payments.HoldKeys())
	return nil
}

func (h *handlers) confirmOrder(c *call) error {
	var body struct {
		Reference string `json:"reference"`
	}
	if err := c.bind(&body); err != nil {
		return err
	}
	return c.ok(h.Payments.Confirm(c.ctx(), c.actor, c.orderID(), body.Reference))
}

func (h *handlers) refundOrder(c *call) error {
	var body struct {
		payment.RefundRequest
		Reason    string  `json:"reason"`
		Reference *string `json:"reference"`
	}
	key, err := c.key()
	if err != nil {
		return err
	}
	if err := c.bind(&body); err != nil {
		return err
	}
	body.RefundRequest.Reason = c.remark(body.Reason)
	if body.Reference != nil && strings.TrimSpace(*body.Reference) == "" {
		return domain.Invalid("reference", "required", "is required")
	}
	if body.Reference != nil || c.caller.Role == domain.CheckoutRole {
		reference := *cmp.Or(body.Reference, new(string(key)))
		return c.created(h.Payments.RecordRefund(c.ctx(), c.actor, c.orderID(), body.RefundRequest, reference))
	}
	return c.created(h.Payments.Refund(c.ctx(), c.actor, c.orderID(), body.RefundRequest, key))
}

func (h *handlers) confirmRefund(c *call) error {
	return c.ok(h.Payments.ConfirmRefund(c.ctx(), c.actor, c.id()))
}

func (h *handlers) retryRefund(c *call) error {
	return c.ok(h.Payments.RetryRefund(c.ctx(), c.actor, c.id()))
}
