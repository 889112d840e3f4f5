package storefront

import (
	"encoding/json"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"seckill/domain"
	"seckill/internal/static"
)

// shown is a cached sale with its encoded forms.
type shown struct {
	domain.Sale
	whole, stock encoding
}

// listing is the cached list, with the encoded form of its usual first page.
type listing struct {
	sales   []*domain.Sale
	encoded encoding
}

// encoding keeps an answer until the clock next changes the state of a sale in
// it, so that a sale opens on the millisecond whatever the age of its copy.
type encoding struct {
	mu      sync.Mutex
	current atomic.Pointer[encoded]
}

type encoded struct {
	file  *static.File
	until domain.Time
}

func (e *encoding) get(now domain.Time, sales []*domain.Sale, view func(now domain.Time) any) (*static.File, error) {
	if c := e.current.Load(); c != nil && now < c.until {
		return c.file, nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if c := e.current.Load(); c != nil && now < c.until {
		return c.file, nil
	}

	content, err := json.Marshal(view(now))
	if err != nil {
		return nil, err
	}
	c := &encoded{static.New(content, "application/json", cacheControl), math.MaxInt64}
	for _, sale := range sales {
		for _, turn := range []domain.Time{sale.StartsAt, sale.EndsAt} {
			if turn > now {
				c.until = min(c.until, turn)
			}
		}
	}
	e.current.Store(c)
	return c.file, nil
}

// SaleJSON returns a sale that is on show.
func (s *Service) SaleJSON(id domain.ID) (*static.File, error) {
	shown, err := s.onShow(id)
	if err != nil {
		return nil, err
	}
	return shown.whole.get(s.store.Now(), []*domain.Sale{&shown.Sale}, func(now domain.Time) any { return shown.View(s.shop, now) })
}

// StockJSON returns the stock of a sale that is on show.
func (s *Service) StockJSON(id domain.ID) (*static.File, error) {
	shown, err := s.onShow(id)
	if err != nil {
		return nil, err
	}
	return shown.stock.get(s.store.Now(), []*domain.Sale{&shown.Sale}, func(now domain.Time) any { return shown.Stock(now) })
}

func (s *Service) onShow(id domain.ID) (*shown, error) {
	shown, err := s.shown(id)
	if err == nil && shown.Hidden() {
		return nil, domain.Missing("sale")
	}
	return shown, err
}

// ListJSON returns one page of the sales on show, newest first.
func (s *Service) ListJSON(page domain.Page) (*static.File, error) {
	list, err := s.list.Get(whole)
	if err != nil {
		return nil, err
	}
	sales, encoded := list.sales, &list.encoded
	if page != (domain.Page{Limit: domain.DefaultPageLimit}) {
		encoded = &encoding{}
	}
	if page.After != 0 {
		sales = slices.DeleteFunc(slices.Clone(sales), func(sale *domain.Sale) bool { return int64(sale.ID) >= page.After })
	}
	sales = sales[:min(len(sales), page.Limit+1)]
	return encoded.get(s.store.Now(), sales, func(now domain.Time) any {
		return domain.NewList(domain.SaleViews(sales, s.shop, now), page, func(v domain.SaleView) int64 { return int64(v.ID) })
	})
}
