package repository

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"seckill/domain"
)

// After a restore, the shop cannot know how many sale ids and event numbers it had used in the data that is lost. So
// it skips far more. The amount is random, so that two restores of one backup do not share numbers either.
const (
	fewestEventsSkipped = 10_000_000
	fewestSalesSkipped  = 1000
	// A skip takes at most 1/shareSkipped of the numbers that are left.
	shareSkipped = 16
	// askBefore covers clock skew, and payments that were under way at the backup.
	askBefore = 24 * time.Hour
)

// PutShopOnHold stops a shop whose database has lost commits. It moves sale ids and event numbers ahead, so that none is used
// twice. It ends every session, token and link, since their revocation may be among what is lost. If the namespace has
// changed, another process has already done this.
func (s *Store) PutShopOnHold(ctx context.Context, namespace string) error {
	var lastSale int64
	if err := s.reader.WithContext(ctx).Raw("SELECT COALESCE(MAX(id), 0) FROM sales").Scan(&lastSale).Error; err != nil {
		return err
	}
	// This is DDL, at which MySQL commits, so it has its own transaction. Running it twice does no harm.
	if err := s.InLongTx(ctx, func(tx *Tx) error {
		return tx.db.Exec(fmt.Sprintf(s.dialect.skipSales, lastSale+fewestSalesSkipped+rand.Int64N(100*fewestSalesSkipped))).Error
	}); err != nil {
		return err
	}
	return s.InLongTx(ctx, func(tx *Tx) error {
		sales, err := all[*domain.Sale](tx.locking().Where("NOT rehearsal").Order("id"))
		if err != nil {
			return err
		}
		shop, err := tx.LockIdentity()
		if err != nil || shop.Namespace != namespace {
			return err
		}
		now, write := s.Now(), &script{tx: tx}
		for _, sale := range sales {
			skipped := sale.LastEvent + fewestEventsSkipped + rand.Int64N((domain.MaxEventNumber-sale.LastEvent)/shareSkipped)
			write.add("UPDATE sales SET on_hold = 1, skipped_events = ?, last_event = ?, version = ? WHERE id = ?",
				skipped, skipped+1, s.nextVersion(sale.Version), sale.ID)
			restored := domain.Event{SaleID: sale.ID, Number: skipped + 1, Type: domain.EventSaleRestored, At: now}
			write.saveEvents(&SaleChanges{Before: sale, After: sale, Events: []domain.Event{restored}})
		}
		write.add("UPDATE orders SET confirm_by = 0 WHERE status = 'held' AND confirm_by <> 0") // Its wait for the provider begins anew.
		write.add("DELETE FROM sessions")
		write.add("DELETE FROM links")
		write.add("UPDATE users SET role = ? WHERE kind = ?", domain.Shopper, domain.APIToken)
		if shop.HeldSince == 0 {
			write.add("UPDATE shop SET held_since = ?, ask_since = (SELECT COALESCE(MAX(created_at) - ?, 0) FROM payments)",
				now, askBefore.Milliseconds())
		}
		if err := write.send(); err != nil {
			return err
		}
		return tx.NewNamespace()
	})
}

// LiftShopHold lets the shop trade again. Every payment is checked, since it may have been refunded or disputed meanwhile.
func (tx *Tx) LiftShopHold() error {
	now, s := tx.store.Now(), &script{tx: tx}
	s.add("UPDATE sales SET on_hold = 0, mark_at = ?, version = version + 1 WHERE on_hold", now)
	s.add("UPDATE checks SET next_attempt_at = ? WHERE status = ? AND next_attempt_at > ?", now, domain.DeliveryPending, now)
	s.add("UPDATE shop SET held_since = 0, ask_since = 0")
	return s.send()
}

// SalesWithHolds lists the sales that have held orders.
func (r Reader) SalesWithHolds() ([]domain.ID, error) {
	return scan[domain.ID](r, "SELECT DISTINCT sale_id FROM orders WHERE status = ?", domain.OrderHeld)
}

// PaymentMethodsSince lists the methods of the payments that were made from a time on.
func (r Reader) PaymentMethodsSince(since domain.Time) ([]domain.PaymentMethod, error) {
	return scan[domain.PaymentMethod](r, "SELECT DISTINCT method FROM payments WHERE created_at >= ?", since)
}
