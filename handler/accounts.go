package handler

import (
	"net/http"
	"time"

	"seckill/domain"
	"seckill/middleware"
	"seckill/service/account"
)

func (c *call) holder() account.Holder {
	return account.Holder{UserID: c.caller.UserID, Token: middleware.Token(c.Request)}
}

// client describes the sender of a request. It tells a browser by the Origin header, which browsers send
// with every POST.
func (h *handlers) client(c *call) account.Client {
	client := h.guard.Client(c.Request)
	client.IsBrowser = c.GetHeader("Origin") != ""
	return client
}

func (h *handlers) signUp(c *call) error {
	return with(c, func(typed account.NewAccount) error {
		session, err := h.Accounts.SignUp(c.ctx(), typed, h.client(c))
		if session == nil {
			return c.reply(http.StatusAccepted, map[string]bool{"code_required": true}, err)
		}
		return h.signedIn(c, session, err)
	})
}

func (h *handlers) signIn(c *call) error {
	return with(c, func(typed account.Credentials) error {
		session, err := h.Accounts.SignIn(c.ctx(), typed, h.client(c))
		return h.signedIn(c, session, err)
	})
}

func (h *handlers) exchangeToken(c *call) error {
	return with(c, func(body struct{ Token string }) error {
		session, err := h.Accounts.Exchange(body.Token, h.client(c))
		return h.signedIn(c, session, err)
	})
}

func (h *handlers) acceptInvitation(c *call) error {
	return with(c, func(typed account.Acceptance) error {
		session, err := h.Accounts.Accept(c.ctx(), typed, h.client(c))
		return h.signedIn(c, session, err)
	})
}

func (h *handlers) signedIn(c *call, session *account.SignedIn, err error) error {
	if err == nil {
		h.guard.SetSessionCookie(c.Writer, c.Request, session.Token, session.ExpiresAt.Sub(h.Store.Now()))
		if session.Device != "" {
			h.guard.SetDeviceCookie(c.Writer, c.Request, session.Device)
		}
	}
	return c.created(session, err)
}

func (h *handlers) signedOut(c *call, err error) error {
	if err == nil {
		h.guard.SetSessionCookie(c.Writer, c.Request, "", -time.Second)
	}
	return c.done(err)
}

func (h *handlers) signOut(c *call) error {
	return h.signedOut(c, h.Accounts.SignOut(c.ctx(), c.holder()))
}

func (h *handlers) listSessions(c *call) error {
	sessions, err := h.Accounts.Sessions(c.ctx(), c.holder())
	return whole(c, sessions, err)
}

func (h *handlers) revokeSession(c *call) error {
	return c.done(h.Accounts.Revoke(c.ctx(), c.caller.UserID, c.id()))
}

func (h *handlers) getAccount(c *call) error { return c.ok(h.Accounts.User(c.ctx(), c.caller.UserID)) }

func (h *handlers) editAccount(c *call) error {
	return with(c, func(body struct{ Language domain.Language }) error {
		return c.ok(h.Accounts.SetLanguage(c.ctx(), c.caller.UserID, body.Language))
	})
}

func (h *handlers) exportAccount(c *call) error { return c.ok(h.Accounts.Export(c.ctx(), c.holder())) }

func (h *handlers) deleteAccount(c *call) error {
	return with(c, func(proof account.DeletionProof) error {
		return h.signedOut(c, h.Accounts.Delete(c.ctx(), c.holder(), proof))
	})
}
