package handler

import "seckill/service/ops"

func (h *handlers) listAttention(c *call) error {
	concerns, err := ops.Attention{Store: h.Store, Payments: h.Payments, LacksMailServer: h.Shop.MailWaits}.List(c.ctx(), c.caller.Role)
	return whole(c, concerns, err)
}

func (h *handlers) retryParkedMail(c *call) error {
	return c.done(h.Store.RetryParkedMails(c.ctx(), new(c.id())))
}

func (h *handlers) retryParkedMails(c *call) error {
	return c.done(h.Store.RetryParkedMails(c.ctx(), nil))
}

func (h *handlers) discardParkedMail(c *call) error {
	return c.done(h.Store.DeleteParkedMails(c.ctx(), new(c.id())))
}

func (h *handlers) discardParkedMails(c *call) error {
	return c.done(h.Store.DeleteParkedMails(c.ctx(), nil))
}
