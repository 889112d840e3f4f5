package notify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	roundEvery = 500 * time.Millisecond
	// Events become mails only as fast as those are sent (backpressure). So a crowd's
	// mail waits in the events, where it costs nothing, and holds up no other mail for long.
	mailEventsPerRound = 200
	leastPerSale       = 10
	maxBacklog         = mailsPerSecond
	// Moving a cursor takes a commit, so one with nothing to pick up moves only this
	// often, or once there are this many events that each round would search again.
	skipEvery  = 5 * time.Second
	skipAtOnce = 2000
)

// mailStream is the order mail of one priority. Each has its own cursors, so that
// it never waits for another to work through its events.
type mailStream struct {
	repository.Subscription
	priority domain.Priority
	job      string
}

func mailStreams() []mailStream {
	return []mailStream{
		{repository.Subscription{Reader: "mail:offers", Only: domain.OrderHeld.Event()}, domain.Urgent, "queue offer mail"},
		{repository.Subscription{Reader: "mail:receipts", Only: domain.OrderPaid.Event()}, domain.Soon, "queue receipt mail"},
		{repository.Subscription{Reader: "mail"}, domain.Routine, "queue routine mail"},
	}
}

// priorityOf picks the one stream that mails an event. An offer from a waitlist or a draw
// goes first, since its mail is how an absent shopper learns that a hold is running.
func priorityOf(event domain.Event) domain.Priority {
	switch {
	case event.Type == domain.OrderHeld.Event() && event.Detail != nil:
		return domain.Urgent
	case event.Type == domain.OrderPaid.Event():
		return domain.Soon
	}
	return domain.Routine
}

// validityOf says for how long the letter about an event is true.
func validityOf(event domain.Event) domain.Validity {
	switch event.Type {
	case domain.OrderHeld.Event(), domain.EventPaymentStarted:
		return domain.Validity{OrderID: event.OrderID, OrderStatus: domain.OrderHeld}
	case domain.OrderExpired.Event(): // Late money can still buy it, and that mail would overtake this one.
		return domain.Validity{OrderID: event.OrderID, OrderStatus: domain.OrderExpired}
	}
	return domain.Validity{}
}

// orderFacts are what a letter about an order can say.
type orderFacts struct {
	Order *domain.OrderView
	*domain.Detail
}

// collect turns a stream's next events into mails.
func (s *Mail) collect(ctx context.Context, stream mailStream) error {
	read, now := s.store.Read(ctx), s.store.Now()
	sales, err := read.Unread(stream.Subscription)
	sales = slices.DeleteFunc(sales, func(u repository.Unread) bool {
		return !u.IsWanted && now.Sub(u.Since) < skipEvery && u.Count < skipAtOnce
	})
	if len(sales) == 0 {
		return err
	}
	// With no transport nothing is sent, and unread events would be kept for ever.
	if s.mailer.transport != nil {
		if backlog, err := read.CountDueMails(stream.priority, now); err != nil || backlog > maxBacklog {
			return err
		}
	}
	for sale := range job.Some(sales, roundEvery) {
		err = errors.Join(err, s.store.InTx(ctx, func(tx *repository.Tx) error {
			events, err := tx.TakeEvents(stream.Subscription, sale.SaleID, max(leastPerSale, mailEventsPerRound/len(sales)))
			if err != nil {
				return err
			}
			return s.queueFor(tx, slices.DeleteFunc(events, func(event domain.Event) bool {
				return priorityOf(event) != stream.priority || s.letters[domain.English].Lookup(string(event.Type)) == nil
			}))
		}))
	}
	s.written.Ring()
	return err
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
		if i < 0 || !isWorthTelling(event, views[i], s.store.Now()) {
			continue
		}
		order := views[i]
		mail, err := s.compose(string(event.Type), order.Language, event.UserID, recipientOf(order), orderFacts{order, cmp.Or(event.Detail, &domain.Detail{})})
		if err != nil {
			return err
		}
		mail.Priority, mail.Validity = priorityOf(event), validityOf(event)
		mails = append(mails, mail)
	}
	return tx.InsertMails(mails...)
}

func isWorthTelling(event domain.Event, order *domain.OrderView, now domain.Time) bool {
	if recipientOf(order) == "" || !validityOf(event).HoldsAt(now, order.Order) {
		return false
	}
	return event.Type != domain.EventPaymentStarted || slices.ContainsFunc(order.Payments, func(p *domain.Payment) bool {
		return p.Method == event.Detail.Method && p.Instructions != ""
	})
}

func recipientOf(order *domain.OrderView) string {
	if order.Address != nil {
		return order.Address.Email
	}
	return order.Email
}
