package handler

import (
	"seckill/service/account"
)

func (h *handlers) sendConfirmation(c *call) error {
	return c.done(h.Accounts.SendConfirmation(c.ctx(), c.caller.UserID))
}

func (h *handlers) changeEmail(c *call) error {
	return with(c, func(typed account.Credentials) error {
		return c.done(h.Accounts.ChangeEmail(c.ctx(), c.holder(), typed))
	})
}

func (h *handlers) getEmailChange(c *call) error {
	return c.ok(h.Accounts.EmailChange(c.ctx(), c.caller.UserID))
}

func (h *handlers) cancelEmailChange(c *call) error {
	return c.done(h.Accounts.CancelEmailChange(c.ctx(), c.caller.UserID))
}

func (h *handlers) previewLink(c *call) error {
	return with(c, func(body struct{ Token string }) error { return c.ok(h.Accounts.PreviewLink(c.ctx(), body.Token)) })
}

func (h *handlers) confirmEmail(c *call) error {
	return with(c, func(body struct{ Token string }) error { return c.done(h.Accounts.ConfirmEmail(c.ctx(), body.Token)) })
}

func (h *handlers) changePassword(c *call) error {
	return with(c, func(change account.PasswordChange) error {
		device, err := h.Accounts.ChangePassword(c.ctx(), c.holder(), change, h.client(c))
		return h.passwordSet(c, device, err)
	})
}

func (h *handlers) passwordSet(c *call, device string, err error) error {
	if err == nil {
		h.guard.SetDeviceCookie(c.Writer, c.Request, device)
	}
	return c.done(err)
}

func (h *handlers) requestReset(c *call) error {
	return with(c, func(body struct{ Email string }) error { return c.done(h.Accounts.RequestReset(c.ctx(), body.Email)) })
}

func (h *handlers) resetPassword(c *call) error {
	return with(c, func(body struct{ Token, Password string }) error {
		device, err := h.Accounts.Reset(c.ctx(), body.Token, body.Password, h.client(c))
		return h.passwordSet(c, device, err)
	})
}

func (h *handlers) enrol(c *call) error {
	return with(c, func(factors account.Factors) error { return c.created(h.Accounts.Enrol(c.ctx(), c.holder(), factors)) })
}

func (h *handlers) confirmEnrolment(c *call) error {
	return with(c, func(body struct{ Code string }) error {
		return c.ok(h.Accounts.ConfirmEnrolment(c.ctx(), c.holder(), body.Code))
	})
}

func (h *handlers) disableTwoStep(c *call) error {
	return with(c, func(factors account.Factors) error {
		return c.done(h.Accounts.DisableTwoStep(c.ctx(), c.holder(), factors))
	})
}

func (h *handlers) renewRecoveryCodes(c *call) error {
	return with(c, func(factors account.Factors) error {
		return c.created(h.Accounts.RenewRecoveryCodes(c.ctx(), c.holder(), factors))
	})
}
