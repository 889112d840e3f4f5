package handler

import (
	"seckill/domain"
	"seckill/middleware"
	"seckill/service/account"
)

func (h *handlers) signUp(c *call) error {
	return with(c, func(typed account.Credentials) error {
		session, err := h.Accounts.SignUp(c.ctx(), typed, domain.Shopper)
		return h.signedIn(c, session, err)
	})
}

func (h *handlers) signIn(c *call) error {
	return with(c, func(typed account.Credentials) error {
		session, err := h.Accounts.SignIn(c.ctx(), typed)
		return h.signedIn(c, session, err)
	})
}

func (h *handlers) signedIn(c *call, session *account.SignedIn, err error) error {
	if err == nil {
		middleware.SetSessionCookie(c.Writer, h.Shop, session.Token, session.ExpiresAt)
	}
	return c.created(session, err)
}

func (h *handlers) signOut(c *call) error {
	err := h.Accounts.SignOut(c.ctx(), c.caller.UserID, middleware.Token(c.Request))
	if err == nil {
		middleware.SetSessionCookie(c.Writer, h.Shop, "", 0)
	}
	return c.done(err)
}

func (h *handlers) getAccount(c *call) error { return c.ok(h.Accounts.User(c.ctx(), c.caller.UserID)) }
