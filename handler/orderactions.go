package handler

import (
	"seckill/domain"
	"seckill/service/importer"
)

// reasoned is the body of an action whose reason goes to the shopper.
type reasoned struct {
	Reason string `json:"reason"`
}

func (c *call) remark(text string) domain.Remark {
	return domain.Remark{AuthorID: c.caller.UserID, Text: text}
}

func (h *handlers) cancelWithReason(c *call) error {
	return with(c, func(body reasoned) error {
		return c.ok(h.Orders.CancelWithReason(c.ctx(), c.actor, c.orderID(), c.remark(body.Reason)))
	})
}

func (h *handlers) blockBuyer(c *call) error {
	return with(c, func(body reasoned) error {
		return c.ok(h.Orders.BlockShopper(c.ctx(), c.actor, c.orderID(), c.remark(body.Reason), func(shopper domain.ID) error {
			_, err := h.Staff.SetBlocked(c.ctx(), shopper, true)
			return err
		}))
	})
}

func (h *handlers) swapOrder(c *call) error {
	var body struct {
		VariantID domain.ID `json:"variant_id"`
	}
	if err := c.bind(&body); err != nil {
		return err
	}
	return c.ok(h.Orders.Swap(c.ctx(), c.actor, c.orderID(), body.VariantID))
}

func (h *handlers) listNotes(c *call) error {
	notes, err := h.Orders.Notes(c.ctx(), c.actor, c.orderID())
	return whole(c, notes, err)
}

func (h *handlers) addNote(c *call) error {
	var body struct {
		Text string `json:"text"`
	}
	if err := c.bind(&body); err != nil {
		return err
	}
	return c.done(h.Orders.AddNote(c.ctx(), c.actor, c.orderID(), c.remark(body.Text)))
}

func (h *handlers) listOrderMails(c *call) error {
	mails, err := h.Mail.OrderMails(c.ctx(), c.actor, c.orderID())
	return whole(c, mails, err)
}

func (h *handlers) resendOrderMail(c *call) error {
	type choice struct {
		EventNumber int64 `json:"event_number"`
	}
	return withKey(c, func(body choice, key domain.RequestKey) error {
		return c.done(h.Mail.Resend(c.ctx(), c.actor, c.orderID(), body.EventNumber, key))
	})
}

func (h *handlers) previewShipments(c *call) error {
	content, err := c.body(importer.MaxParcelBytes)
	if err != nil {
		return err
	}
	rows, err := importer.ReadParcels(c.Request.Context(), content, c.Query("encoding"))
	if err != nil {
		return err
	}
	rows, err = h.Orders.PreviewParcels(c.Request.Context(), rows, c.Query("carrier"))
	return whole(c, rows, err)
}
