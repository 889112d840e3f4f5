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

// cachedSale is a sale with its encoded answers: the whole sale, and its stock alone.
type cachedSale struct {
	domain.Sale
	full, stock encoding
}

// listing is the cached list, with the encoded form of its usual first page.
type listing struct {
	sales   []*domain.Sale
	encoded encoding
}

// encoding memoises a JSON answer until one of its sales starts or ends. So a sale opens on the millisecond,
// however old its cached copy is.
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
		for _, boundary := range []domain.Time{sale.StartsAt, sale.EndsAt} {
			if boundary > now {
				c.until = min(c.until, boundary)
			}
		}
	}
	e.current.Store(c)
	return c.file, nil
}

// SaleJSON returns a sale that is on show.
func (s *Service) SaleJSON(id domain.ID) (*static.File, error) {
	sale, err := s.visible(id)
	if err != nil {
		return nil, err
	}
	return sale.full.get(s.store.Now(), []*domain.Sale{&sale.Sale}, func(now domain.Time) any { return sale.View(s.shop, now) })
}

// StockJSON returns the stock of a sale that is on show.
func (s *Service) StockJSON(id domain.ID) (*static.File, error) {
	sale, err := s.visible(id)
	if err != nil {
		return nil, err
	}
	return sale.stock.get(s.store.Now(), []*domain.Sale{&sale.Sale}, func(now domain.Time) any { return sale.Stock(now) })
}

func (s *Service) visible(id domain.ID) (*cachedSale, error) {
	sale, err := s.cached(id)
	if err == nil && sale.Hidden() {
		return nil, domain.Missing("sale")
	}
	return sale, err
}

// ListJSON returns one page of the sales on show, newest first.
func (s *Service) ListJSON(page domain.Page) (*static.File, error) {
	list, err := s.list.Get(listID)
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
