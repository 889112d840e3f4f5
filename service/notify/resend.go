package notify

import (
	"context"
	"slices"

	"seckill/domain"
	"seckill/repository"
)

// OrderMail is a mail about an order that can be sent again.
type OrderMail struct {
	EventNumber int64       `json:"event_number"`
	Subject     string      `json:"subject"`
	Recipient   string      `json:"recipient"`
	At          domain.Time `json:"at"`
	mail        *domain.Mail
}

// OrderMails lists the mails about an order that are still true, newest first, as they would be written now.
func (s *Mail) OrderMails(ctx context.Context, actor domain.Actor, id domain.OrderID) ([]OrderMail, error) {
	read := s.store.Read(ctx)
	order, err := read.OrderView(s.shop(), actor, id)
	if err != nil {
		return nil, err
	}
	events, err := read.OrderEvents(id)
	if err != nil {
		return nil, err
	}
	mails, later := []OrderMail{}, map[domain.EventType]bool{}
	for _, event := range slices.Backward(events) {
		isOutdated := later[event.Type] && (event.Type == domain.OrderShipped.Event() || event.Type == domain.EventOrderSwapped)
		later[event.Type] = true
		if isOutdated || !s.hasTemplate(event) || !shouldMail(event, order, s.store.Now()) {
			continue
		}
		mail, err := s.mailAbout(event, order)
		if err != nil {
			return nil, err
		}
		mails = append(mails, OrderMail{event.Number, mail.Subject, mail.Recipient, event.At, mail})
	}
	return mails, nil
}

// Resend queues one of OrderMails again, for the address that the order has now.
func (s *Mail) Resend(ctx context.Context, actor domain.Actor, id domain.OrderID, eventNumber int64, key domain.RequestKey) error {
	mails, err := s.OrderMails(ctx, actor, id)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(mails, func(m OrderMail) bool { return m.EventNumber == eventNumber })
	if i < 0 {
		return domain.Invalid("event_number", "mail_not_resendable", "names no mail of this order that is still true")
	}
	mails[i].mail.Priority = domain.Urgent // The shopper has asked for it, and is waiting.
	_, err = repository.Once(ctx, s.store, key, func(tx *repository.Tx) (int64, error) {
		tx.AfterCommit(s.queued.Fire)
		return eventNumber, tx.InsertMailsUnlessErased(mails[i].mail)
	})
	return err
}
