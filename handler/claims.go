package handler

import (
	"io"

	"seckill/domain"
	"seckill/service/admission"
)

// claiming takes a shopper through the gates, and calls work with the decision and the variant that they ask for.
func (h *handlers) claiming(c *call, work func(admission.Decision, domain.ID) error) error {
	return with(c, func(body struct {
		VariantID domain.ID `json:"variant_id"`
		Pass      string    `json:"pass"`
	}) error {
		decision, err := h.Admission.Decide(c.id(), c.caller, body.Pass)
		if err != nil {
			return err
		}
		return work(decision, body.VariantID)
	})
}

func (h *handlers) joinWaitlist(c *call) error {
	return h.claiming(c, func(decision admission.Decision, variant domain.ID) error {
		return c.created(h.Waitlists.Join(c.ctx(), decision, variant))
	})
}

func (h *handlers) getWaitlistPlace(c *call) error {
	return c.ok(h.Waitlists.Place(c.ctx(), c.id(), c.caller.UserID))
}

func (h *handlers) leaveWaitlist(c *call) error {
	return c.done(h.Waitlists.Leave(c.ctx(), c.id(), c.caller.UserID))
}

func (h *handlers) enterDraw(c *call) error {
	return h.claiming(c, func(decision admission.Decision, variant domain.ID) error {
		return c.created(h.Draws.Enter(c.Request.Context(), decision, variant))
	})
}

func (h *handlers) getEntry(c *call) error {
	sale, err := h.Admission.Sale(c.id(), c.caller)
	if err != nil {
		return err
	}
	return c.ok(h.Draws.Ticket(c.ctx(), sale, c.caller.UserID))
}

func (h *handlers) withdrawEntry(c *call) error {
	if _, err := h.Admission.Sale(c.id(), c.caller); err != nil {
		return err
	}
	return c.done(h.Draws.Withdraw(c.Request.Context(), c.id(), c.caller.UserID))
}

func (h *handlers) getDraw(c *call) error {
	if _, err := h.Storefront.StockJSON(c.id()); err != nil {
		return err
	}
	return c.file(h.Draws.PublicationJSON(c.id()))
}

func (h *handlers) getProof(c *call) error {
	return c.download("draw-"+c.id().String()+".json", "application/json", func(to io.Writer) error {
		return h.Draws.WriteProof(c.Request.Context(), c.id(), to)
	})
}

func (h *handlers) setBeacon(c *call) error {
	return with(c, func(body struct{ Value string }) error { return c.ok(h.Draws.SetBeacon(c.ctx(), c.id(), body.Value)) })
}

func (h *handlers) closeDraw(c *call) error { return h.onSale(c, h.Draws.CloseNow) }
