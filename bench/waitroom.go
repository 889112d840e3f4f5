package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// openWaitingRoom makes a sale that has yet to start, and will let one in a second.
func (s *shop) openWaitingRoom(ctx context.Context) (saleID string, err error) {
	if err := s.warmUp(ctx); err != nil {
		return "", err
	}
	return s.openSaleWith(ctx, s.rig.shoppers, object{"mode": "queue", "admit_per_second": 1, "starts_at": time.Now().Add(saleLength / 2)})
}

func (s *shop) joining(tokensFile, saleID string, duration time.Duration) load {
	l := purchaseLoad(s.app.URL, tokensFile, saleID, duration, answerCreated)
	l.script = "join.lua"
	return l
}

func (s *shop) joins(ctx context.Context, label string) (sample, error) {
	saleID, err := s.openWaitingRoom(ctx)
	if err != nil {
		return sample{}, err
	}
	got, err := s.withBackgroundWork(ctx, func() (sample, error) {
		return s.rig.measure(ctx, label, s.system, s.joining(s.tokensFile, saleID, s.rig.duration))
	})
	if err != nil {
		return sample{}, err
	}
	return got, s.finishRun(ctx, "entries", saleID, got.answers)
}

// places asks once the sale has started, when an answer has a place and an estimate.
func (s *shop) places(ctx context.Context, label string) (sample, error) {
	tokensFile, _, fileErr := s.split(s.rig.holders())
	saleID, err := s.openWaitingRoom(ctx)
	if err := errors.Join(fileErr, err); err != nil {
		return sample{}, err
	}
	if _, err := s.rig.wrk.run(ctx, s.joining(tokensFile, saleID, wholeCrowdTimeout)); err != nil {
		return sample{}, fmt.Errorf("fill the waiting room: %w", err)
	}
	if err := s.changeSale(ctx, saleID, object{"starts_at": time.Now()}); err != nil {
		return sample{}, err
	}
	got, err := s.rig.measure(ctx, label, s.system, load{
		script: "place.lua",
		url:    s.app.URL,
		args:   []string{tokensFile, saleID},
		limit:  s.rig.duration,
		want:   answerOK,
	})
	if err != nil {
		return sample{}, err
	}
	return got, s.finishRun(ctx, "entries", saleID, s.rig.holders())
}
