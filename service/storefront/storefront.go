// Package storefront answers the crowd's reads from caches: the sales, as
// objects and as JSON, and the pages. Nothing here is personal.
package storefront

import (
	"context"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/static"
	"seckill/repository"
	"seckill/service/cache"
	"seckill/service/catalog"
	"seckill/web"
)

const (
	// Stock changes without an entry in the change log, so its copies must be short-lived: a second at most,
	// through both layers.
	stockProcessLife = 250 * time.Millisecond
	stockRedisLife   = 500 * time.Millisecond
	// Everything else changes only by an edit, which invalidates it at once.
	editProcessLife = 5 * time.Second
	editRedisLife   = time.Minute

	// Nobody buys from the front page, so its counts may be two seconds old.
	frontProcessLife = 500 * time.Millisecond
	frontRedisLife   = time.Second
	// The lists show a sale until a week after its end.
	listedEnded  = 7 * 24 * time.Hour
	cacheControl = "public, max-age=0, s-maxage=1"

	// listID is the id under which a cache keeps a list.
	listID domain.ID = 0
	// These are the ids of the pages that scripts fill.
	shellID, consoleID domain.ID = -1, -2
)

// Service serves what everyone sees.
type Service struct {
	store *repository.Store
	shop  domain.Shop
	brand *catalog.Brands
	site  *web.Site

	ids *cache.Cache[[]domain.ID]
	// sales has the rules and the counts, which every purchase reads. shown adds what only an edit changes.
	sales    *cache.Cache[*cachedSale]
	shown    *cache.Cache[*domain.Sale]
	products *cache.Cache[*static.File]
	onShow   *cache.Cache[*outlines]
	blocks   *cache.Cache[*block]
	fronts   *cache.Cache[*static.File]
	pages    *cache.Cache[*static.File]
	// These hold the merchant's own pages, as JSON and as HTML.
	articles, articlePages *cache.Cache[*static.File]
	assets                 map[string]func() (*static.File, error)
	// element is the script that other sites load, at an address that no release changes.
	element *static.File
}

// New returns the service with empty caches.
func New(store *repository.Store, layers *cache.Layers, shop domain.Shop, brands *catalog.Brands, site *web.Site) *Service {
	s := &Service{store: store, shop: shop, brand: brands, site: site}
	s.ids = cache.New(layers, cache.Source[[]domain.ID]{
		Name: "sale_ids", Process: editProcessLife, Redis: editRedisLife, Prepare: cache.FromJSON[[]domain.ID],
		Load: func(ctx context.Context, _ domain.ID) ([]byte, error) { return cache.ToJSON(store.Read(ctx).SaleIDs()) },
	})
	s.sales = cache.New(layers, cache.Source[*cachedSale]{
		Name: "sale", Process: stockProcessLife, Redis: stockRedisLife, Prepare: cache.FromJSON[*cachedSale],
		Load: func(ctx context.Context, id domain.ID) ([]byte, error) {
			return cache.ToJSON(store.Read(ctx).Unconfirmed().BareSale(id))
		},
	})
	s.shown = cache.New(layers, cache.Source[*domain.Sale]{
		Name: "sale_names", Process: editProcessLife, Redis: editRedisLife, Prepare: cache.FromJSON[*domain.Sale],
		Load: func(ctx context.Context, id domain.ID) ([]byte, error) { return cache.ToJSON(store.Read(ctx).Sale(id)) },
	})
	s.products = cache.New(layers, cache.Source[*static.File]{
		Name: "product", IsList: true, Process: editProcessLife, Redis: editRedisLife, Prepare: jsonFile,
		Load: func(ctx context.Context, id domain.ID) ([]byte, error) {
			product, err := store.Read(ctx).Product(id)
			if err == nil {
				product.Variants = nil // Their stock is for staff.
			}
			return cache.ToJSON(product, err)
		},
	})
	s.prepareLists(layers)
	s.preparePages(layers)
	return s
}

func (s *Service) prepareLists(layers *cache.Layers) {
	s.onShow = cache.New(layers, cache.Source[*outlines]{
		Name: "sales_on_show", Process: editProcessLife, Redis: editRedisLife,
		Load: func(ctx context.Context, _ domain.ID) ([]byte, error) {
			return cache.ToJSON(s.store.Read(ctx).SalesOnShow(s.store.Now().Add(-listedEnded)))
		},
		Prepare: func(stored []byte) (*outlines, error) {
			sales, err := cache.FromJSON[[]repository.SaleOutline](stored)
			return &outlines{sales: sales}, err
		},
	})
	s.blocks = cache.New(layers, cache.Source[*block]{
		Name: "sale_list", IsList: true, Process: stockProcessLife, Redis: stockRedisLife,
		Load: func(ctx context.Context, number domain.ID) ([]byte, error) {
			return cache.ToJSON(s.readBlock(ctx, number))
		},
		Prepare: func(stored []byte) (*block, error) {
			sales, err := cache.FromJSON[[]*domain.Sale](stored)
			return &block{sales: sales}, err
		},
	})
	s.fronts = cache.New(layers, cache.Source[*static.File]{
		Name: "front", IsList: true, Process: frontProcessLife, Redis: frontRedisLife, Prepare: jsonFile,
		Load: func(ctx context.Context, view domain.ID) ([]byte, error) { return cache.ToJSON(s.front(ctx, view)) },
	})
}

// Sale returns a recent copy of a sale, even of a hidden one, without its names and pictures. The copy is shared,
// and must not be changed.
func (s *Service) Sale(id domain.ID) (*domain.Sale, error) {
	cached, err := s.cached(id)
	if err != nil {
		return nil, err
	}
	return &cached.Sale, nil
}

func (s *Service) cached(id domain.ID) (*cachedSale, error) {
	if err := s.checkExists(id); err != nil {
		return nil, err
	}
	return s.sales.Get(id)
}

// checkExists looks in the cached list of all ids. So a made-up id costs no query and takes no room in a cache,
// which prevents cache penetration.
func (s *Service) checkExists(id domain.ID) error {
	ids, err := s.ids.Get(listID)
	if _, found := slices.BinarySearch(ids, id); err == nil && !found {
		return domain.Missing("sale")
	}
	return err
}
