package notify

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	// reader is the name of the mail's cursors.
	reader = "mail"
	// Events become mails only as fast as those are sent. So a crowd's mail waits
	// in the events, where it costs nothing, and holds up no other mail for long.
	mailEventsPerRound = 200
	leastPerSale       = 10
	maxBacklog         = 2 * mailsPerRound
)

// orderFacts are what a letter about an order can say.
type orderFacts struct {
	Order *domain.OrderView
	*domain.Detail
}

// collect turns the sales' next events into mails.
func (s *Mail) collect(ctx context.Context) error {
	read := s.store.Read(ctx)
	cursors, err := read.CursorsBehind(reader)
	if len(cursors) == 0 {
		return err
	}
	if backlog, err := read.CountDueMails(s.store.Now()); err != nil || backlog > maxBacklog {
		return err
	}
	for cursor := range job.Some(cursors, roundEvery) {
		err = errors.Join(err, s.store.InTx(ctx, func(tx *repository.Tx) error {
			events, err := tx.TakeEvents(reader, cursor.SaleID, max(leastPerSale, mailEventsPerRound/len(cursors)))
			if err != nil {
				return err
			}
			return s.queueFor(tx, slices.DeleteFunc(events, s.isSilent))
		}))
	}
	return err
}

// isSilent reports whether an event goes without a letter.
func (s *Mail) isSilent(event domain.Event) bool {
	if event.Type == domain.EventPaymentStarted {
		return event.Detail.Method != "bank_transfer"
	}
	return s.letters[domain.English].Lookup(string(event.Type)) == nil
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
		if i < 0 {
			continue
		}
		to := views[i].Email
		if views[i].Address != nil {
			to = views[i].Address.Email
		}
		if to == "" {
			continue
		}
		mail, err := s.compose(string(event.Type), views[i].Language, event.UserID, to, orderFacts{views[i], cmp.Or(event.Detail, &domain.Detail{})})
		if err != nil {
			return err
		}
		mails = append(mails, mail)
	}
	return tx.InsertMails(mails...)
}
