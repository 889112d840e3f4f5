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

// cachedSale is a sale without names and pictures. It keeps two encoded answers: the whole sale, and its stock alone.
type cachedSale struct {
	domain.Sale
	full, stock encoding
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
	named, err := s.shown.Get(id)
	if err != nil {
		return nil, err
	}
	return sale.full.get(s.store.Now(), []*domain.Sale{&sale.Sale}, func(now domain.Time) any {
		return withNames(&sale.Sale, named).View(s.shop, now)
	})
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

// shownSale returns a sale that is on show, with its names and pictures. Its counts may be old.
func (s *Service) shownSale(id domain.ID) (*domain.Sale, error) {
	if err := s.checkExists(id); err != nil {
		return nil, err
	}
	sale, err := s.shown.Get(id)
	if err == nil && sale.Hidden() {
		return nil, domain.Missing("sale")
	}
	return sale, err
}

// withNames joins a recent bare copy of a sale to an older one that has names and pictures. An item that only the
// recent copy has is left out until the edit that added it has invalidated the older.
func withNames(recent, named *domain.Sale) *domain.Sale {
	sale := named.Clone()
	sale.Rules, sale.DrawProgress, sale.OnHold = recent.Rules, recent.DrawProgress, recent.OnHold
	for _, item := range sale.Items {
		if counts, err := recent.Item(item.VariantID); err == nil {
			item.Price, item.Stock, item.Allotted = counts.Price, counts.Stock, counts.Allotted
			item.GivenBack, item.Waiting = counts.GivenBack, counts.Waiting
		}
	}
	return sale
}

// ProductJSON returns one product of a sale that is on show, with its description.
func (s *Service) ProductJSON(id, product domain.ID) (*static.File, error) {
	sale, err := s.shownSale(id)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(sale.Products, func(p *domain.SaleProduct) bool { return p.ID == product }) {
		return nil, domain.Missing("product")
	}
	return s.products.Get(product)
}

func jsonFile(content []byte) (*static.File, error) {
	return static.New(content, "application/json", cacheControl), nil
}
