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

// Activity counts how presses of Buy end and notes how the stock moves, for the live view of a sale.
// Each process stores its counts once a second, so any instance can show the sum.
// They are for watching only: a process that dies loses its last second.
type Activity struct {
	store *repository.Store

	mu     sync.Mutex
	counts map[domain.ID]Outcomes
	moves  map[domain.ID]stockMove
}

// stockMove holds a sale's stock before the first change that is not stored yet, and after the last.
type stockMove struct{ from, to repository.StockLevel }

// NewActivity returns the service.
func NewActivity(store *repository.Store) *Activity {
	return &Activity{store: store, counts: map[domain.ID]Outcomes{}, moves: map[domain.ID]stockMove{}}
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

// NoteStock notes that a commit has changed the units that a sale has left.
func (s *Activity) NoteStock(sale domain.ID, before, after int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.store.Now()
	move, found := s.moves[sale]
	if !found {
		move.from = repository.StockLevel{At: now - 1, Stock: before}
	}
	move.to = repository.StockLevel{At: now, Stock: after}
	s.moves[sale] = move
}

// Job stores what this process has noted.
func (s *Activity) Job() job.Job {
	return job.Job{Name: "store activity", Every: storeEvery, Run: s.flush}
}

func (s *Activity) flush(ctx context.Context) error {
	s.mu.Lock()
	counts, moves := s.counts, s.moves
	s.counts, s.moves = map[domain.ID]Outcomes{}, map[domain.ID]stockMove{}
	s.mu.Unlock()
	if len(counts)+len(moves) == 0 {
		return nil
	}
	now := s.store.Now()
	return s.store.InTx(ctx, func(tx *repository.Tx) error {
		for sale, presses := range counts {
			if err := tx.InsertActivity(sale, now, presses); err != nil {
				return err
			}
		}
		for sale, move := range moves {
			if err := tx.InsertStockLevels(sale, []repository.StockLevel{move.from, move.to}); err != nil {
				return err
			}
		}
		return nil
	})
}

// Point is one step of time.
type Point struct {
	At domain.Time `json:"at"`
	// UnitsLeft is the stock at the step's end. Stock is the least that a press of Buy met, or nil without any.
	UnitsLeft int64    `json:"units_left"`
	Stock     *int64   `json:"stock"`
	Outcomes  Outcomes `json:"outcomes"`
}

// ProductStock sums the items of one of a sale's products.
type ProductStock struct {
	ProductID domain.ID `json:"product_id"`
	Allotted  int64     `json:"allotted"`
	Left      int64     `json:"left"`
	Waiting   int64     `json:"waiting"`
}

func stockByProduct(sale *domain.Sale) (products []*ProductStock) {
	byID := map[domain.ID]*ProductStock{}
	for _, id := range sale.ProductIDs() {
		byID[id] = &ProductStock{ProductID: id}
		products = append(products, byID[id])
	}
	for _, item := range sale.Items {
		product := byID[item.ProductID]
		product.Allotted += item.Allotted
		product.Left += item.Stock
		product.Waiting += item.Waiting
	}
	return products
}

// Live is a sale with its recent past.
type Live struct {
	Sale        domain.SaleView `json:"sale"`
	Products    []*ProductStock `json:"products"`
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
		Products:    stockByProduct(sale),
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
	levels, err := read.StockLevels(id, since, int64(step))
	if err != nil {
		return nil, err
	}
	setUnitsLeft(live.Points, levels, sale.UnitsLeft())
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

// setUnitsLeft gives each step the last level from before its end. The last step has the present stock.
func setUnitsLeft(points []Point, levels []repository.StockLevel, present int64) {
	left := present
	if len(levels) > 0 {
		left = levels[0].Stock
	}
	for i, next := range points[1:] {
		for len(levels) > 0 && levels[0].At < next.At {
			left, levels = levels[0].Stock, levels[1:]
		}
		points[i].UnitsLeft = left
	}
	points[len(points)-1].UnitsLeft = present
}
