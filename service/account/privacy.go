package account

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"

	"seckill/domain"
	"seckill/repository"
)

// Export is all that the shop holds about one person.
type Export struct {
	Account  *domain.User        `json:"account"`
	Sessions []*domain.Session   `json:"sessions"`
	Orders   []*domain.OrderView `json:"orders"`
	domain.Traces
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
	traces, err := read.Traces(user)
	if err != nil {
		return nil, err
	}
	orders, err := s.ordersOf(read, user.ID)
	return &Export{user, sessions, orders, traces}, err
}

// DeletionProof is a local account's password and code, or a fresh token for an external account.
type DeletionProof struct {
	Factors
	Token string `json:"token"`
}

// Delete erases the holder's personal details. Their orders stay, under the user's id alone. It refuses while any
// order still needs the address or the email.
func (s *Service) Delete(ctx context.Context, holder Holder, proof DeletionProof) error {
	user, err := s.User(ctx, holder.UserID)
	if err != nil {
		return err
	}
	if user.Role != domain.Shopper {
		ctx = domain.WithAction(ctx, &domain.Action{UserID: user.ID, Method: http.MethodPost, Path: "/api/v1/account/deletion"})
	}
	if user.Kind == domain.External {
		err = s.vouchedFor(ctx, user.ID, proof.Token, s.erase)
	} else {
		err = s.reauthenticated(ctx, holder, proof.Factors, s.erase)
	}
	if err != nil {
		return err
	}
	// The account is gone either way, and an entry that stays can win nothing.
	if err := s.leaveSales(context.WithoutCancel(ctx), user.ID); err != nil {
		s.Log.WarnContext(ctx, "a deleted account's entries stay", "user_id", user.ID, "error", err)
	}
	return nil
}

func (s *Service) erase(tx *repository.Tx, user *domain.User) error {
	orders, err := s.ordersOf(tx.Reader, user.ID)
	if err != nil {
		return err
	}
	for _, order := range orders {
		if err := checkSettled(order); err != nil {
			return err
		}
	}
	if user.Kind == domain.External {
		err = tx.NoteErasedBuyer(s.buyerID(user), user.ID) // The next token would otherwise earn a second order.
	} else {
		err = s.eraseLocal(tx, user)
	}
	if err != nil {
		return err
	}
	if err := block(tx, user); err != nil {
		return err
	}
	if err := tx.ErasePersonalDetails(user.ID, user.SignInEmail()); err != nil {
		return err
	}
	user.Email, user.EmailVerified, user.PasswordHash, user.Language = nil, false, "", domain.English
	user.Issuer, user.Subject, user.AccountCreatedAt, user.BarredSales = "", nil, 0, ""
	s.Mail.NoteErased(tx)
	return nil
}

// eraseLocal removes what only an account with a password has: a role, a second step and links.
func (s *Service) eraseLocal(tx *repository.Tx, user *domain.User) error {
	actions, err := tx.Actions(domain.ActionFilter{UserID: user.ID}, domain.Page{Limit: 1})
	if err != nil {
		return err
	}
	if len(actions) > 0 || user.Role != domain.Shopper { // The staff log keeps who acted.
		user.Name = fmt.Sprintf("%.*s", maxTokenName, *user.Email)
	}
	if err := s.setRole(tx, user, domain.Shopper); err != nil {
		return err
	}
	if err := dropTwoStep(tx, user); err != nil {
		return err
	}
	if err := voidLinks(tx, user); err != nil {
		return err
	}
	return tx.DeleteSignUp(*user.Email)
}

// leaveSales takes a user out of the draws and waiting rooms in which nothing depends on their entry yet.
func (s *Service) leaveSales(ctx context.Context, user domain.ID) error {
	users := []domain.ID{user}
	sales, err := s.Store.Read(ctx).SalesEnteredBy(users)
	for _, sale := range sales {
		err = errors.Join(err, s.Ledger.RemoveEntries(ctx, sale, users))
	}
	return err
}

// checkSettled refuses while the shop still needs to know whose an order is.
func checkSettled(order *domain.OrderView) error {
	const wait = " Your account can go once that is settled."
	switch {
	case order.Status == domain.OrderHeld:
		return domain.Refuse(domain.InvalidState, "order_still_held", "Order {order_id} is held."+wait, order.ID)
	case order.Status == domain.OrderPaid && !order.ShipsElsewhere():
		return domain.Refuse(domain.InvalidState, "order_not_shipped", "Order {order_id} is paid and has not shipped."+wait, order.ID)
	case order.Status == domain.OrderRefundDue || slices.ContainsFunc(order.Refunds, (*domain.Refund).Owed):
		return domain.Refuse(domain.InvalidState, "refund_owed", "Order {order_id} is owed a refund."+wait, order.ID)
	case slices.ContainsFunc(order.Disputes, func(dispute *domain.Dispute) bool { return dispute.Status == domain.DisputeOpen }):
		return domain.Refuse(domain.InvalidState, "dispute_open", "Order {order_id} has an open dispute."+wait, order.ID)
	}
	return nil
}
