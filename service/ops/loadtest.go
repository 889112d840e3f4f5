package ops

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/account"
	"seckill/service/ledger"
)

// These bound one transaction. Removing ordersAtOnce orders is as much work as a batch of purchases, and other
// rows are cheaper.
const (
	ordersAtOnce = 500
	rowsAtOnce   = 2000
)

// LoadTests removes what load tests have left in a shop, which may be running.
type LoadTests struct {
	Store    *repository.Store
	Ledger   *ledger.Ledger
	Accounts *account.Service
	// Progress is called with the share of a stage that is done, from 0 to 1.
	Progress func(stage string, done float64)
}

// Cleaned is what a run of Clean has done.
type Cleaned struct {
	Shoppers int
	ledger.Removal
}

// Clean removes the test shoppers who exist when it starts, with their orders. Their places in a line stay, so that
// nobody else's changes, and are passed over when their turn comes. Every transaction
// leaves the audit's invariants true, and a shopper is deleted last, so another run can finish one that was
// interrupted.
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

	err = stage("signing out", func(users []domain.ID) error {
		return s.step(func() error { return s.Accounts.SignOutTests(ctx, users) })
	})
	if err != nil {
		return cleaned, fmt.Errorf("signing the test shoppers out: %w", err)
	}
	sales, err := read.SalesForTests()
	if err != nil {
		return cleaned, err
	}
	for _, sale := range sales {
		if err := s.Ledger.BarTests(ctx, sale, last); err != nil {
			return cleaned, fmt.Errorf("barring the test shoppers from sale %s: %w", sale, err)
		}
	}
	err = stage("removing", func(users []domain.ID) error { return s.remove(ctx, users, &cleaned) })
	slices.Sort(cleaned.Kept)
	return cleaned, err
}

// remove deletes some test shoppers' entries, then their orders, and then the shoppers.
func (s LoadTests) remove(ctx context.Context, users []domain.ID, cleaned *Cleaned) error {
	read := s.Store.Read(ctx)
	entered, err := read.SalesEnteredBy(users)
	if err != nil {
		return err
	}
	for _, sale := range entered {
		if err := s.step(func() error { return s.Ledger.RemoveEntries(ctx, sale, users, domain.EventTestsRemoved) }); err != nil {
			return fmt.Errorf("removing test entries from sale %s: %w", sale, err)
		}
	}
	orders, err := read.OrderIDsOf(users)
	if err != nil {
		return err
	}
	for _, sale := range slices.Sorted(maps.Keys(orders)) {
		for some := range slices.Chunk(orders[sale], ordersAtOnce) {
			var removal ledger.Removal
			err := s.step(func() (err error) {
				removal, err = s.Ledger.RemoveOrders(ctx, sale, some)
				return err
			})
			if err != nil {
				return fmt.Errorf("removing test orders from sale %s: %w", sale, err)
			}
			cleaned.Orders += removal.Orders
			cleaned.Units += removal.Units
			cleaned.Kept = append(cleaned.Kept, removal.Kept...)
		}
	}

	var removed int
	err = s.step(func() error {
		return s.Store.InTx(ctx, func(tx *repository.Tx) (err error) {
			removed, err = tx.DeleteTestShoppers(users)
			return err
		})
	})
	if err != nil {
		return fmt.Errorf("deleting test shoppers: %w", err)
	}
	cleaned.Shoppers += removed
	return nil
}

// step runs one transaction. SQLite's write lock is not fair, so there it then sleeps for as long as the
// transaction took, to let the running shop write.
func (s LoadTests) step(transaction func() error) error {
	began := time.Now()
	err := transaction()
	if err == nil && s.Store.HasOneWriter() {
		time.Sleep(time.Since(began))
	}
	return err
}
