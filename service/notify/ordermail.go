package notify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"seckill/domain"
	"seckill/repository"
)

const (
	roundEvery = 500 * time.Millisecond
	// Events become mails only as fast as mails are sent (backpressure). So a crowd's mail waits as events, which
	// are stored anyway, and does not delay other mail for long.
	mailEventsPerRound = 200
	leastPerSale       = 10
	maxBacklog         = mailsPerSecond
	// Moving a cursor costs a commit. So a cursor that has no wanted event ahead of it moves only after skipEvery,
	// or once skipAtOnce unwanted events would be scanned again in every round.
	skipEvery  = 5 * time.Second
	skipAtOnce = 2000
)

// mailSubscription reads the events whose mail has one priority. Each has its own cursors, so that urgent mail
// never waits behind a backlog of routine events.
type mailSubscription struct {
	repository.Subscription
	priority domain.Priority
	job      string
}

func mailSubscriptions() []mailSubscription {
	return []mailSubscription{
		{repository.Subscription{Reader: "mail:offers", Only: domain.OrderHeld.Event()}, domain.Urgent, "queue offer mail"},
		{repository.Subscription{Reader: "mail:receipts", Only: domain.OrderPaid.Event()}, domain.Soon, "queue receipt mail"},
		{repository.Subscription{Reader: "mail"}, domain.Routine, "queue routine mail"},
	}
}

// priorityOf picks the one subscription that mails an event. An offer from a waitlist or a draw goes first, since
// its mail is how an absent shopper learns that a hold is running.
func priorityOf(event domain.Event) domain.Priority {
	switch {
	case event.Type == domain.OrderHeld.Event() && event.Detail != nil:
		return domain.Urgent
	case event.Type == domain.OrderPaid.Event():
		return domain.Soon
	}
	return domain.Routine
}

// validityOf says for how long the mail about an event stays true. A mail that is no longer true is not sent.
func validityOf(event domain.Event) domain.Validity {
	switch event.Type {
	case domain.OrderHeld.Event(), domain.EventPaymentStarted:
		return domain.Validity{OrderID: event.OrderID, OrderStatus: domain.OrderHeld}
	case domain.OrderExpired.Event(): // A late payment can still buy the order, and its receipt would overtake this mail.
		return domain.Validity{OrderID: event.OrderID, OrderStatus: domain.OrderExpired}
	}
	return domain.Validity{}
}

// orderData is what the template of an order's mail can use.
type orderData struct {
	Order *domain.OrderView
	*domain.Detail
	// At is when the event happened.
	At domain.Time
	// Message is the reason that staff gave, if any.
	Message string
}

// queueFromEvents turns a subscription's next events into mails.
func (s *Mail) queueFromEvents(ctx context.Context, subscription mailSubscription) error {
	sales, err := s.store.Read(ctx).Unread(subscription.Subscription)
	if err != nil {
		return err
	}
	now := s.store.Now()
	sales = slices.DeleteFunc(sales, func(u repository.Unread) bool {
		return !u.IsWanted && now.Sub(u.Since) < skipEvery && u.Count < skipAtOnce
	})
	return queueRound(ctx, s, subscription.priority, sales, func(tx *repository.Tx, sale repository.Unread, limit int) error {
		events, err := tx.TakeEvents(subscription.Subscription, sale.SaleID, limit)
		if err == nil {
			err = s.queueFor(tx, slices.DeleteFunc(events, func(event domain.Event) bool {
				return priorityOf(event) != subscription.priority || !s.hasTemplate(event)
			}))
		}
		if err != nil {
			return fmt.Errorf("queueing the mail of sale %s: %w", sale.SaleID, err)
		}
		return nil
	})
}

func (s *Mail) queueFor(tx *repository.Tx, events []domain.Event) error {
	ids := make([]domain.OrderID, len(events))
	for i, event := range events {
		ids[i] = event.OrderID
	}
	views, err := tx.OrderViews(s.shop(), ids)
	if err != nil {
		return err
	}

	var mails []*domain.Mail
	for _, event := range events {
		i := slices.IndexFunc(views, func(view *domain.OrderView) bool { return view.ID == event.OrderID })
		if i < 0 || !shouldMail(event, views[i], s.store.Now()) {
			continue
		}
		mail, err := s.mailAbout(event, views[i])
		if err != nil {
			return err
		}
		mails = append(mails, mail)
	}
	return tx.InsertMailsUnlessErased(mails...)
}

func (s *Mail) hasTemplate(event domain.Event) bool {
	return s.templates[domain.English].Lookup(string(event.Type)) != nil
}

// mailAbout writes an event's mail.
func (s *Mail) mailAbout(event domain.Event, order *domain.OrderView) (*domain.Mail, error) {
	data := orderData{order, cmp.Or(event.Detail, &domain.Detail{}), event.At, order.ReasonFor(event.Number)}
	mail, err := s.render(string(event.Type), order.Language, event.UserID, recipientOf(order), data)
	if err != nil {
		return nil, fmt.Errorf("order %s: %w", order.ID, err)
	}
	mail.Priority, mail.Validity = priorityOf(event), validityOf(event)
	return mail, nil
}

// shouldMail reports whether an event's mail has a recipient and is still true.
func shouldMail(event domain.Event, order *domain.OrderView, now domain.Time) bool {
	if recipientOf(order) == "" || !validityOf(event).IsValidAt(now, order.Order) {
		return false
	}
	switch event.Type {
	case domain.EventPaymentStarted: // Only a payment with instructions, such as a bank transfer, needs a mail.
		return slices.ContainsFunc(order.Payments, func(p *domain.Payment) bool {
			return p.Method == event.Detail.Method && p.Instructions != ""
		})
	case domain.OrderPaid.Event(), domain.RefundSucceeded.Event(): // The merchant's own checkout sends its own receipts.
		return event.Detail == nil || event.Detail.Method != domain.ExternalMethod
	case domain.OrderRefunded.Event(): // A refund has its own mail, so this one carries a reason where no money moved.
		return order.ReasonFor(event.Number) != ""
	case domain.EventShopperBlocked:
		return order.Blocked
	}
	return true
}

func recipientOf(order *domain.OrderView) string {
	if order.Address != nil {
		return order.Address.Email
	}
	return order.Email
}
