// Package inprocess gives a test of one service a real ledger on SQLite, inside the
// test's own process and on a clock that the test holds. It needs only Go.
package inprocess

import (
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"seckill/domain"
	"seckill/internal/slots"
	"seckill/repository"
	"seckill/repository/kv"
	"seckill/service/cache"
	"seckill/service/catalog"
	"seckill/service/ledger"
	"seckill/service/sale"
)

// Price is the price of the one item in each sale.
const Price = 100

// Shop is one database. It closes with its test.
type Shop struct {
	Store *repository.Store
	// Terms are the settings that its services share.
	Terms domain.Shop

	t     testing.TB
	clock atomic.Int64
}

// New makes an empty shop, whose clock stands still.
func New(t testing.TB) *Shop {
	t.Helper()
	s := &Shop{t: t, Terms: domain.Shop{Currency: "USD", Methods: []domain.PaymentTerms{{Method: "bank_transfer"}}}}
	s.clock.Store(int64(domain.SystemClock()))
	store, err := repository.OpenSQLite(t.Context(), t.TempDir(), repository.Opening{Clock: s.Now, MayCreate: true})
	s.Must(err)
	s.Store = store
	t.Cleanup(func() { s.Must(store.Close()) })
	s.Must(store.InTx(t.Context(), func(tx *repository.Tx) error {
		return tx.InsertIdentity(domain.Identity{Secret: make([]byte, 32), Currency: s.Terms.Currency, VaultKey: "none"})
	}))
	return s
}

// Must ends the test on an error.
func (s *Shop) Must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// Now reads the shop's clock.
func (s *Shop) Now() domain.Time { return domain.Time(s.clock.Load()) }

// Pass moves the shop's clock on.
func (s *Shop) Pass(d time.Duration) { s.clock.Add(d.Milliseconds()) }

// Layers returns the caches' layers of one more process, which has no Redis.
func (s *Shop) Layers() *cache.Layers {
	s.t.Helper()
	memory, err := kv.Open(s.t.Context(), "", "", slog.Default())
	s.Must(err)
	changes, err := cache.NewChanges(s.t.Context(), s.Store, memory)
	s.Must(err)
	return cache.NewLayers(changes, memory, prometheus.NewRegistry())
}

// Ledger returns the ledger of one more process.
func (s *Shop) Ledger() *ledger.Ledger {
	return ledger.New(s.Store, s.Layers(), s.Terms, &slots.Rush{}, prometheus.NewRegistry())
}

// NewSale schedules a day's sale of one unit.
func (s *Shop) NewSale(mode domain.Mode, startsIn time.Duration) *domain.Sale {
	s.t.Helper()
	price, starts := domain.Price{Price: new(int64(Price))}, s.Now().Add(startsIn)
	product, err := catalog.New(s.Store, s.Layers().Changes).Create(s.t.Context(),
		catalog.NewProduct{Title: "Kettle", Variants: []catalog.NewVariant{{Price: price, Stock: 1}}})
	s.Must(err)
	rules := sale.Rules{
		StartsAt: &starts, EndsAt: new(starts.Add(24 * time.Hour)),
		Items: []sale.ItemRules{{VariantID: product.Variants[0].ID, Price: price, Stock: new(int64(1))}},
	}
	created, err := sale.New(s.Store, s.Ledger(), s.Terms).Create(s.t.Context(), sale.NewSale{Mode: mode, Rules: rules})
	s.Must(err)
	return created
}
