package account

import (
	"context"
	"math"
	"slices"

	"seckill/domain"
	"seckill/repository"
)

// Export is all that the shop holds about one person.
type Export struct {
	Account  *domain.User        `json:"account"`
	Sessions []*domain.Session   `json:"sessions"`
	Orders   []*domain.OrderView `json:"orders"`
}

func (s *Service) ordersOf(read repository.Reader, user domain.ID) ([]*domain.OrderView, error) {
	return read.Orders(s.Shop(), repository.OrderFilter{UserID: user}, domain.Page{Limit: math.MaxInt32})
}

// Export gathers the holder's data.
func (s *Service) Export(ctx context.Context, holder Holder) (*Export, error) {
	read := s.Store.Read(ctx)
	user, err := read.User(holder.UserID)
	if err != nil {
		return nil, err
	}
	sessions, err := s.Sessions(ctx, holder)
	if err != nil {
		return nil, err
	}
	orders, err := s.ordersOf(read, user.ID)
	return &Export{user, sessions, orders}, err
}

// Delete erases who the holder is. Their orders stay, under a bare id. It waits
// for the orders that still need the address or the email.
func (s *Service) Delete(ctx context.Context, holder Holder, proof Proof) error {
	return s.reauthenticated(ctx, holder, proof, func(tx *repository.Tx, user *domain.User) error {
		orders, err := s.ordersOf(tx.Reader, user.ID)
		if err != nil {
			return err
		}
		for _, order := range orders {
			if reason := whyUnsettled(order); reason != "" {
				return domain.Refuse(domain.InvalidState, "Order %s %s. Your account can go once that is settled.", order.ID, reason)
			}
		}
		for _, step := range []func() error{
			func() error { return s.setRole(tx, user, domain.Shopper) },
			func() error { return dropTwoStep(tx, user) },
			func() error { return endLinks(tx, user) },
			func() error { return block(tx, user) },
			func() error { return tx.DeleteSignUp(*user.Email) },
		} {
			if err := step(); err != nil {
				return err
			}
		}
		user.Email, user.EmailVerified, user.PasswordHash = nil, false, ""
		s.Mail.NoteErased(tx)
		return tx.ErasePersonalDetails(user.ID)
	})
}

// whyUnsettled says why the shop still needs to know whose an order is, or nothing if it does not.
func whyUnsettled(order *domain.OrderView) string {
	switch {
	case order.Status == domain.OrderHeld:
		return "is held"
	case order.Status == domain.OrderPaid:
		return "is paid and has not shipped"
	case order.Status == domain.OrderRefundDue || slices.ContainsFunc(order.Refunds, (*domain.Refund).Owed):
		return "is owed a refund"
	case slices.ContainsFunc(order.Disputes, func(dispute *domain.Dispute) bool { return dispute.Status == domain.DisputeOpen }):
		return "has an open dispute"
	}
	return ""
}
