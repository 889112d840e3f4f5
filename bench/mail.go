package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	// relayedMails take ten seconds at the shop's highest rate.
	relayedMails = 500
	mailPoll     = 10 * time.Millisecond
)

var mailRate = gauge{unit: "mails a second", decimals: 1}

// relayMail times the mail for some orders through a slow relay, from the orders to the last mail's acceptance.
func (s *shop) relayMail(ctx context.Context, _ string) (sample, error) {
	orders := min(relayedMails, s.rig.holders())
	saleID, err := s.openSale(ctx, orders)
	if err := errors.Join(err, s.dropBacklog(ctx)); err != nil {
		return sample{}, err
	}
	// A new process has to make its connections.
	if err := s.restart(); err != nil {
		return sample{}, err
	}
	s.sinks.isHosted.Store(true)
	defer s.sinks.isHosted.Store(false)
	before := s.sinks.mails.Load()
	// The first of these holds lapses after the run.
	if err := s.seedHolds(ctx, saleID, orders, time.Duration(orders)*saleLength); err != nil {
		return sample{}, err
	}

	began := time.Now()
	for sent := 0; sent < orders; sent = int(s.sinks.mails.Load() - before) {
		if ctx.Err() != nil || time.Since(began) > backgroundTimeout {
			return sample{}, fmt.Errorf("only %d of %d mails came", sent, orders)
		}
		time.Sleep(mailPoll)
	}
	got := sample{figures: figures{mailRate.of(float64(orders) / time.Since(began).Seconds())}}
	return got, s.finishRun(ctx, "orders", saleID, orders)
}
