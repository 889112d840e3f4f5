package ops

import (
	"context"
	"maps"
	"slices"
	"time"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/account"
	"seckill/service/ledger"
)

// A step on orders is as much work as a batch of purchases. Other rows are cheaper.
const (
	ordersAtOnce = 500
	rowsAtOnce   = 2000
)

// LoadTests removes what load tests have left in a shop, which may be running.
type LoadTests struct {
	Store    *repository.Store
	Ledger   *ledger.Ledger
	Accounts *account.Service
	// Progress hears how much of a stage is done, from 0 to 1.
	Progress func(stage string, done float64)
}

// Cleaned is what a run of Clean has done.
type Cleaned struct {
	Shoppers int
	ledger.Removal
}

// Clean removes the test shoppers who exist when it starts. The audit holds after each
// of its steps, and a shopper goes last, so another run finishes one that was cut short.
func (s LoadTests) Clean(ctx context.Context) (cleaned Cleaned, err error) {
	read := s.Store.Read(ctx)
	count, last, err := read.TestShoppers()
	if err != nil || count == 0 {
		return cleaned, err
	}
	stage := func(name string, work func(users []domain.ID) error) error {
		done := 0
		return read.EachTestShoppers(last, rowsAtOnce, func(users []domain.ID) error {
			s.Progress(name, min(1, float64(done)/float64(count)))
			done += len(users)
			return work(users)
		})
	}

	if err := stage("signing out", func(users []domain.ID) error {
		return s.step(func() error { return s.Accounts.SignOutTests(ctx, users) })
	}); err != nil {
		return cleaned, err
	}
	// The lines come first, so that the units which the orders free go straight to real people.
	sales, err := read.SalesForTests()
	if err != nil {
		return cleaned, err
	}
	for _, sale := range sales {
		if err := s.clearLines(ctx, sale, last); err != nil {
			return cleaned, err
		}
	}
	err = stage("removing", func(users []domain.ID) error { return s.remove(ctx, users, &cleaned) })
	slices.Sort(cleaned.Kept)
	return cleaned, err
}

// clearLines bars the test shoppers from a sale, and takes them off its waitlists and out of its ranks.
func (s LoadTests) clearLines(ctx context.Context, id, last domain.ID) error {
	if err := s.Ledger.BarTests(ctx, id, last); err != nil {
		return err
	}
	sale, err := s.Store.Read(ctx).BareSale(id)
	if err != nil {
		return err
	}
	for _, item := range sale.Items {
		for after, more := int64(0), item.Waiting > 0; more; more = after != 0 {
			if err := s.step(func() (err error) {
				after, err = s.Ledger.RemoveClaims(ctx, id, item.VariantID, domain.Page{After: after, Limit: rowsAtOnce})
				return err
			}); err != nil {
				return err
			}
		}
	}
	return nil
}

// remove takes some shoppers' entries, then their orders, and then the shoppers.
func (s LoadTests) remove(ctx context.Context, users []domain.ID, cleaned *Cleaned) error {
	read := s.Store.Read(ctx)
	entered, err := read.SalesEnteredBy(users)
	if err != nil {
		return err
	}
	for _, sale := range entered {
		if err := s.step(func() error { return s.Ledger.RemoveEntries(ctx, sale, users) }); err != nil {
			return err
		}
	}
	orders, err := read.OrderIDsOf(users)
	if err != nil {
		return err
	}
	for _, sale := range slices.Sorted(maps.Keys(orders)) {
		for some := range slices.Chunk(orders[sale], ordersAtOnce) {
			var removal ledger.Removal
			if err := s.step(func() (err error) {
				removal, err = s.Ledger.RemoveOrders(ctx, sale, some)
				return err
			}); err != nil {
				return err
			}
			cleaned.Orders += removal.Orders
			cleaned.Units += removal.Units
			cleaned.Kept = append(cleaned.Kept, removal.Kept...)
		}
	}

	var removed int
	if err := s.step(func() error {
		return s.Store.InTx(ctx, func(tx *repository.Tx) (err error) {
			removed, err = tx.DeleteTestShoppers(users)
			return err
		})
	}); err != nil {
		return err
	}
	cleaned.Shoppers += removed
	return nil
}

// step runs one transaction. SQLite's writers take no turns, so there it then leaves the shop as long again.
func (s LoadTests) step(transaction func() error) error {
	began := time.Now()
	err := transaction()
	if err == nil && s.Store.HasOneWriter() {
		time.Sleep(time.Since(began))
	}
	return err
}
