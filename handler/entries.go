package handler

import "seckill/domain"

func (h *handlers) listOwnEntries(c *call) error {
	inRoom := func(sale domain.ID) (*int64, bool, error) {
		standing, err := h.Admission.Standing(sale, c.caller, false)
		return standing.Ahead, standing.SignedPass != nil, err
	}
	return list(c,
		func(page domain.Page) ([]*domain.OwnEntry, error) {
			return h.Accounts.Entries(c.ctx(), c.caller.UserID, page, inRoom)
		},
		func(entry *domain.OwnEntry) int64 { return int64(entry.SaleID) })
}
