package ledger_test

import (
	"context"
	"database/sql"
	"log/slog"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"seckill/domain"
	"seckill/internal/slots"
	"seckill/internal/testkit"
	"seckill/repository"
	"seckill/repository/kv"
	"seckill/service/admission"
	"seckill/service/cache"
	"seckill/service/catalog"
	"seckill/service/claim"
	"seckill/service/ledger"
	"seckill/service/ops"
	"seckill/service/order"
	"seckill/service/payment"
	"seckill/service/sale"
)

const (
	holdSeconds = 60
	bankHold    = 150 * time.Second
	price       = 100
)

// rig is two instances of the services on one real database, with a clock that the test holds.
type rig struct {
	t         *testing.T
	clock     atomic.Int64
	db        *sql.DB
	instances [2]*instance
}

type instance struct {
	store     *repository.Store
	ledger    *ledger.Ledger
	sales     *sale.Service
	orders    *order.Service
	payments  *payment.Service
	waitlists *claim.Waitlists
	catalog   *catalog.Service
}

func onEachDatabase(t *testing.T, scenario func(*testing.T, *rig)) {
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		dir := t.TempDir()
		db, err := sql.Open("sqlite", filepath.Join(dir, "seckill.db")+"?_pragma=busy_timeout(5000)")
		testkit.Must(t, err)
		scenario(t, newRig(t, db, func(clock domain.Clock) (*repository.Store, error) {
			return repository.OpenSQLite(t.Context(), dir, repository.Opening{Clock: clock, MayCreate: true})
		}))
	})
	t.Run("mysql", func(t *testing.T) {
		t.Parallel()
		scenario(t, mysqlRig(t))
	})
}

func TestMain(m *testing.M) { testkit.Main(m) }

func mysqlRig(t *testing.T) *rig {
	database := testkit.NewDatabase(t)
	return newRig(t, database.DB, func(clock domain.Clock) (*repository.Store, error) {
		return repository.OpenMySQL(t.Context(), database.URL, repository.Opening{Clock: clock, MayCreate: true})
	})
}

func newRig(t *testing.T, db *sql.DB, open func(domain.Clock) (*repository.Store, error)) *rig {
	r := &rig{t: t, db: db}
	t.Cleanup(func() { testkit.Must(t, db.Close()) })
	r.clock.Store(int64(domain.SystemClock()))
	for i := range r.instances {
		store, err := open(r.now)
		testkit.Must(t, err)
		t.Cleanup(func() { testkit.Must(t, store.Close()) })
		if i == 0 {
			testkit.Must(t, store.InTx(t.Context(), func(tx *repository.Tx) error {
				return tx.InsertIdentity(domain.Identity{Secret: make([]byte, 32), Currency: "USD", VaultKey: "none"})
			}))
		}
		memory, err := kv.Open(t.Context(), "", "", slog.Default())
		testkit.Must(t, err)
		changes, err := cache.NewChanges(t.Context(), store, memory)
		testkit.Must(t, err)
		bank := payment.Bank{Instructions: "Pay in.", Hold: bankHold}
		shop, metrics := domain.Shop{Currency: "USD", Methods: payment.Offered(bank)}, prometheus.NewRegistry()
		l := ledger.New(store, cache.NewLayers(changes, memory, metrics), shop, &slots.Rush{}, metrics)
		r.instances[i] = &instance{
			store, l, sale.New(store, l, shop), order.New(store, l, shop, sale.NewActivity(store), metrics),
			payment.New(store, l, shop, bank), claim.NewWaitlists(store, l), catalog.New(store, changes),
		}
	}
	t.Cleanup(func() {
		report, err := ops.Audit(context.WithoutCancel(t.Context()), r.instances[0].store)
		testkit.Must(t, err)
		testkit.Equal(t, "breaches", report.Breaches, nil)
	})
	return r
}

func (r *rig) now() domain.Time { return domain.Time(r.clock.Load()) }

// shoppers makes accounts with the ids 1 to n.
func (r *rig) shoppers(n int) {
	users := make([]*domain.User, n)
	for i := range users {
		users[i] = &domain.User{ID: domain.ID(i + 1), Role: domain.Shopper, Kind: domain.TestShopper, Language: domain.English}
	}
	testkit.Must(r.t, r.instances[0].store.InTx(r.t.Context(), func(tx *repository.Tx) error { return tx.InsertUsers(users...) }))
}

// newSale opens a sale with a waiting room and a waitlist, in which an order may have two units.
func (r *rig) newSale(stock ...int64) *domain.Sale { return r.newSaleOf(stock) }

// newSaleOf is newSale for several products, each given by the stock of its variants.
func (r *rig) newSaleOf(products ...[]int64) *domain.Sale {
	amount, in := domain.Price{Price: new(int64(price))}, r.instances[0]
	rules := sale.Rules{
		StartsAt: new(r.now()), EndsAt: new(r.now().Add(24 * time.Hour)), HoldSeconds: new(int64(holdSeconds)), MaxQuantity: new(int64(2)), Waitlist: new(true),
	}
	for _, stock := range products {
		input := catalog.NewProduct{Title: "Kettle"}
		for i, units := range stock {
			input.Variants = append(input.Variants, catalog.NewVariant{Name: strconv.Itoa(i), Price: amount, Stock: units})
		}
		product, err := in.catalog.Create(r.t.Context(), input)
		testkit.Must(r.t, err)
		for _, variant := range product.Variants {
			rules.Items = append(rules.Items, sale.ItemRules{VariantID: variant.ID, Price: amount, Stock: &variant.Stock})
		}
	}
	created, err := in.sales.Create(r.t.Context(), sale.NewSale{Mode: domain.ModeQueue, Rules: rules})
	testkit.Must(r.t, err)
	return created
}

func (in *instance) buy(ctx context.Context, sale, user domain.ID) (*domain.Order, error) {
	return in.orders.Buy(ctx, admitted(sale, user), order.Purchase{Quantity: 1})
}

func (in *instance) join(ctx context.Context, sale, user domain.ID) error {
	return in.ledger.Do(ctx, sale, ledger.Command{Needs: ledger.Needs{EntryOf: user}, Apply: func(tx *ledger.Tx) error {
		return only(tx.Enter(user, 0))
	}})
}

// inOneBatch stops a lane, lets the requests queue up in order, and returns their errors.
func (in *instance) inOneBatch(ctx context.Context, sale domain.ID, requests ...func() error) []error {
	var running sync.WaitGroup
	stopped, resume := make(chan struct{}, 2), make(chan struct{})
	running.Go(func() {
		_ = in.ledger.Do(ctx, sale, ledger.Command{Needs: ledger.Needs{MayBeStale: true}, Apply: func(*ledger.Tx) error {
			stopped <- struct{}{}
			<-resume
			return nil
		}})
	})
	<-stopped
	errs := make([]error, len(requests))
	for i, request := range requests {
		var answered atomic.Bool
		queued := in.ledger.Queued(sale)
		running.Go(func() {
			errs[i] = request()
			answered.Store(true)
		})
		for in.ledger.Queued(sale) == queued && !answered.Load() {
			runtime.Gosched()
		}
	}
	close(resume)
	running.Wait()
	return errs
}

func address() domain.Address {
	return domain.Address{Email: "shopper@example.com", Name: "A Shopper", Line1: "1 Market Street", City: "Berlin", Postcode: "10115", Country: "DE"}
}

func admitted(sale, user domain.ID) admission.Decision {
	return admission.Decision{SaleID: sale, Shopper: domain.Caller{UserID: user}}
}
