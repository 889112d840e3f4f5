package claim

import (
	"context"
	"errors"
	"fmt"
	"time"

	"seckill/domain"
	"seckill/internal/drand"
	"seckill/internal/job"
	"seckill/service/ledger"
)

const (
	// roundLead leaves a whole minute between the commit of the entries' hash and the round, with time to spare for that
	// commit and for the caches.
	roundLead   = time.Minute + 10*time.Second
	beaconEvery = time.Second
	// A round takes a moment to reach the mirrors, so only one that is later than this counts as unreachable.
	roundGrace = 15 * time.Second
	// While drand is unreachable, it is asked only this often.
	unreachablePause = 3 * time.Second
)

// DrandRound is the round of drand that a draw has named.
type DrandRound struct {
	Round int64       `json:"round"`
	DueAt domain.Time `json:"due_at"`
	URL   string      `json:"url"`
	// Signature is empty until it has been fetched.
	Signature   string `json:"signature"`
	Unreachable bool   `json:"unreachable"`
}

func roundOf(d *domain.Draw) *DrandRound {
	if d.DrandRound == 0 {
		return nil
	}
	return &DrandRound{
		Round:       d.DrandRound,
		DueAt:       dueAt(d.DrandRound),
		URL:         drand.URL(d.DrandRound),
		Signature:   d.DrandSignature,
		Unreachable: d.DrandFault != "",
	}
}

func dueAt(round int64) domain.Time { return domain.Time(drand.DueAt(round).UnixMilli()) }

// BeaconJob fetches the rounds that draws wait for. It is a job of its own, so that a slow mirror holds up no other draw.
func (s *Draws) BeaconJob(mirrors drand.Mirrors) job.Job {
	var pausedUntil time.Time
	return job.Job{Name: "fetch beacons", Every: beaconEvery, Run: func(ctx context.Context) error {
		if time.Now().Before(pausedUntil) {
			return nil
		}
		draws, err := s.store.Read(ctx).DrawsAwaitingDrand()
		for _, draw := range draws {
			if s.store.Now() < dueAt(draw.DrandRound) {
				continue
			}
			if draw.DrandFault != "" {
				pausedUntil = time.Now().Add(unreachablePause)
			}
			if failure := s.fetchRound(ctx, mirrors, draw); failure != nil {
				err = errors.Join(err, fmt.Errorf("sale %s: %w", draw.SaleID, failure))
			}
		}
		return err
	}}
}

// fetchRound stores the value of a draw's round, or else why there is none. It never falls back on another round.
func (s *Draws) fetchRound(ctx context.Context, mirrors drand.Mirrors, draw *domain.Draw) error {
	signature, randomness, fault := mirrors.Fetch(ctx, draw.DrandRound)
	if fault != nil && (ctx.Err() != nil || draw.DrandFault != "" || s.store.Now() < dueAt(draw.DrandRound).Add(roundGrace)) {
		return nil //nolint:nilerr // The draw has its fault already, or the round may still come. The next run asks again.
	}
	return s.change(ctx, draw.SaleID, func(tx *ledger.Tx) error {
		switch d := tx.Draw; {
		case d.BeaconValue != "" || d.DrandRound != draw.DrandRound: // Another process was quicker, or a restore came between.
		case fault != nil:
			d.DrandFault = fmt.Sprintf("%.200s", fault)
		default:
			d.DrandSignature, d.BeaconValue, d.DrandFault = signature, randomness, ""
		}
		return nil
	})
}
