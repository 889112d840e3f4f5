package sale

import (
	"context"
	"math"
	"sync"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
)

const (
	storeEvery = time.Second
	maxPoints  = 60
)

// These bound the number of seconds that the live view may cover.
const (
	MinSeconds = maxPoints
	MaxSeconds = 24 * 3600
)

// Outcomes counts presses of Buy: placed, replayed, or by the code of the refusal.
type Outcomes = map[string]int64

// Activity counts how presses of Buy end, for the live view of a sale.
// Each process stores its counts once a second, so any instance can show the sum.
// They are for watching only: a process that dies loses its last second.
type Activity struct {
	store *repository.Store

	mu     sync.Mutex
	counts map[domain.ID]Outcomes
}

// NewActivity returns the service.
func NewActivity(store *repository.Store) *Activity {
	return &Activity{store: store, counts: map[domain.ID]Outcomes{}}
}

// Count notes one press of Buy in a sale that exists.
func (s *Activity) Count(sale domain.ID, outcome string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.counts[sale] == nil {
		s.counts[sale] = Outcomes{}
	}
	s.counts[sale][outcome]++
}

// Job stores this process's counts.
func (s *Activity) Job() job.Job {
	return job.Job{Name: "store activity", Every: storeEvery, Run: func(ctx context.Context) error {
		s.mu.Lock()
		counts := s.counts
		s.counts = map[domain.ID]Outcomes{}
		s.mu.Unlock()
		if len(counts) == 0 {
			return nil
		}
		now := s.store.Now()
		return s.store.InTx(ctx, func(tx *repository.Tx) error {
			for sale, presses := range counts {
				if err := tx.InsertActivity(sale, now, presses); err != nil {
					return err
				}
			}
			return nil
		})
	}}
}

// Point is one step of time. Its stock is nil when nobody pressed Buy in it.
type Point struct {
	At       domain.Time `json:"at"`
	Stock    *int64      `json:"stock"`
	Outcomes Outcomes    `json:"outcomes"`
}

// Live is a sale with its recent past.
type Live struct {
	Sale        domain.SaleView `json:"sale"`
	StepSeconds int64           `json:"step_seconds"`
	Points      []Point         `json:"points"`
	Totals      Outcomes        `json:"totals"`
	Joined      int64           `json:"joined"`
	Admitted    int64           `json:"admitted"`
}

// Live returns a sale with the activity of its last so many seconds, in at most maxPoints steps.
func (s *Activity) Live(ctx context.Context, shop domain.Shop, id domain.ID, seconds int64) (*Live, error) {
	read, now := s.store.Read(ctx), s.store.Now()
	sale, err := read.Sale(id)
	if err != nil {
		return nil, err
	}
	live := &Live{
		Sale:        sale.View(shop, now),
		StepSeconds: (seconds + maxPoints - 1) / maxPoints,
		Totals:      Outcomes{},
		Joined:      sale.Entries,
		Admitted:    min(sale.RoomAt(now).Admitted(), sale.Entries),
	}
	step := domain.Time(0).Add(time.Duration(live.StepSeconds) * time.Second)
	since := now - now%step - (maxPoints-1)*step
	for at := since; at <= now; at += step {
		live.Points = append(live.Points, Point{At: at, Outcomes: Outcomes{}})
	}

	whole, err := read.Activity(id, 0, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	for _, row := range whole {
		live.Totals[row.Outcome] = row.Presses
	}
	recent, err := read.Activity(id, since, int64(step))
	for _, row := range recent {
		point := &live.Points[min((row.At-since)/step, maxPoints-1)] // Another process's clock may be ahead.
		point.Outcomes[row.Outcome] += row.Presses
		if point.Stock == nil || row.Stock < *point.Stock {
			point.Stock = &row.Stock
		}
	}
	return live, err
}
