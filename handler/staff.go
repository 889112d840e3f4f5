package handler

import (
	"seckill/domain"
)

func userCursor(user *domain.User) int64 { return int64(user.ID) }

func (h *handlers) listShoppers(c *call) error {
	return list(c, func(page domain.Page) ([]*domain.User, error) { return h.Staff.Shoppers(c.ctx(), c.Query("q"), page) }, userCursor)
}

func (h *handlers) blockShopper(c *call) error {
	return c.ok(h.Staff.SetBlocked(c.ctx(), c.id(), true))
}

func (h *handlers) unblockShopper(c *call) error {
	return c.ok(h.Staff.SetBlocked(c.ctx(), c.id(), false))
}

func (h *handlers) listStaff(c *call) error {
	return list(c, func(page domain.Page) ([]*domain.User, error) { return h.Staff.Members(c.ctx(), page) }, userCursor)
}

func (h *handlers) listTokens(c *call) error {
	return list(c,
		func(page domain.Page) ([]domain.Token, error) { return h.Staff.Tokens(c.ctx(), page) },
		func(token domain.Token) int64 { return userCursor(token.User) })
}

func (h *handlers) setRole(c *call) error {
	return with(c, func(body struct{ Role domain.Role }) error { return c.ok(h.Staff.SetRole(c.ctx(), c.id(), body.Role)) })
}

func (h *handlers) createToken(c *call) error {
	return with(c, func(body struct {
		Name string
		Role domain.Role
	}) error {
		return c.created(h.Accounts.NewAPIToken(c.ctx(), c.holder(), body.Name, body.Role))
	})
}

func (h *handlers) revokeToken(c *call) error { return c.done(h.Staff.RevokeToken(c.ctx(), c.id())) }

func (h *handlers) listInvitations(c *call) error {
	return list(c,
		func(page domain.Page) ([]*domain.Link, error) { return h.Staff.Invitations(c.ctx(), page) },
		func(link *domain.Link) int64 { return int64(link.ID) })
}

func (h *handlers) invite(c *call) error {
	return with(c, func(body struct {
		Email string
		Role  domain.Role
	}) error {
		return c.created(h.Accounts.Invite(c.ctx(), c.holder(), body.Email, body.Role))
	})
}

func (h *handlers) withdrawInvitation(c *call) error {
	return c.done(h.Staff.Withdraw(c.ctx(), c.id()))
}

func (h *handlers) listActions(c *call) error {
	user, err := c.queryID("user_id")
	if err != nil {
		return err
	}
	filter := domain.ActionFilter{UserID: user, About: c.Query("about"), Search: c.Query("q")}
	return list(c,
		func(page domain.Page) ([]*domain.Action, error) { return h.Staff.Actions(c.ctx(), filter, page) },
		func(action *domain.Action) int64 { return int64(action.ID) })
}
