package main

import (
	"context"
	"errors"
	"fmt"
)

// lapsesPerSecond is how fast another sale's holds fall due during a run of purchases.
const lapsesPerSecond = 300

// These count the background work that a shop does during a run.
var mailsSent, webhooksSent, holdsExpired = gauge{unit: "mails"}, gauge{unit: "webhooks"}, gauge{unit: "expiries"}

// enableBackgroundWork gives every shopper an email, and subscribes to every event.
func (s *shop) enableBackgroundWork(ctx context.Context) error {
	if err := s.addHolders(ctx); err != nil {
		return err
	}
	if _, err := s.db.ExecContext(ctx, "UPDATE users SET email = CONCAT(id, '@example.com') WHERE role = 'shopper'"); err != nil {
		return err
	}
	_, err := s.post(ctx, s.adminToken, "/admin/webhooks", object{"url": s.sinks.webhookURL})
	return err
}

// withBackgroundWork runs a measurement while another sale's holds lapse, and fails unless
// mail, webhooks and expiry were all at work. A shop with no sinks runs it plainly.
func (s *shop) withBackgroundWork(ctx context.Context, measure func() (sample, error)) (sample, error) {
	if s.sinks == nil {
		return measure()
	}
	holds := min(s.rig.holders(), lapsesPerSecond*int(s.rig.duration.Seconds()))
	saleID, err := s.openSale(ctx, holds)
	if err != nil {
		return sample{}, err
	}
	if err := s.seedHolds(ctx, saleID, holds, s.rig.duration); err != nil {
		return sample{}, err
	}

	mails, webhooks := s.sinks.mails.Load(), s.sinks.webhooks.Load()
	got, err := measure()
	mails, webhooks = s.sinks.mails.Load()-mails, s.sinks.webhooks.Load()-webhooks
	var expiries int64
	// Each hold that expires puts one unit back.
	countErr := s.db.QueryRowContext(ctx, "SELECT stock FROM items WHERE sale_id = ?", saleID).Scan(&expiries)
	if err := errors.Join(err, countErr); err != nil {
		return sample{}, err
	}
	got.asides = append(got.asides, mailsSent.of(float64(mails)), webhooksSent.of(float64(webhooks)), holdsExpired.of(float64(expiries)))
	if min(mails, webhooks, expiries) == 0 {
		return sample{}, fmt.Errorf("the run saw %s, and needs some of each", got.asides)
	}
	return got, errors.Join(s.awaitExpiry(ctx), s.endSale(ctx, saleID))
}

// skipEvents moves every reader of events to the end of every sale.
const skipEvents = `
	REPLACE INTO cursors (reader, sale_id, number)
	SELECT readers.reader, sales.id, sales.last_event FROM sales, (SELECT DISTINCT reader FROM cursors) AS readers`

// dropBacklog discards the mail and webhooks that a run has left unsent, which
// would otherwise slow the next case, be it a baseline.
func (s *shop) dropBacklog(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, skipEvents)
	_, mailErr := s.db.ExecContext(ctx, "DELETE FROM mails")
	_, deliveryErr := s.db.ExecContext(ctx, "DELETE FROM deliveries")
	return errors.Join(err, mailErr, deliveryErr)
}
