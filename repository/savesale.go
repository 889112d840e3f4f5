package repository

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"seckill/domain"
)

// SaleChanges are all that one batch has done to a sale.
type SaleChanges struct {
	// Before is the sale as it was stored, and After as it is to be.
	Before, After *domain.Sale
	// IsEdited says that more of the sale has changed than its counters and its items' units.
	IsEdited bool
	Draw     *domain.Draw
	Events   []domain.Event
	// Placed are new orders, and Moved ones have a new status.
	Placed, Moved []*domain.Order
	// These hold orders' new values of expires_at, confirm_by and returned.
	Holds, ConfirmBy           map[domain.OrderID]domain.Time
	Returned                   map[domain.OrderID]int64
	Checkouts                  []*domain.Checkout
	Shipments                  []*domain.Shipment
	Payments                   []*domain.Payment
	Refunds                    []*domain.Refund
	Disputes                   []*domain.Dispute
	Checks                     []*domain.Check
	Entries                    []*domain.Entry
	AddedClaims, DroppedClaims []*domain.Claim
	// These were test shoppers'. Entries go by their numbers.
	RemovedOrders   []domain.OrderID
	RemovedPayments []domain.ID
	RemovedEntries  []int64
	// VariantStock holds the units that go back to each variant, or with a minus come from it.
	VariantStock map[domain.ID]int64
	Actions      []*domain.Action
}

// SaveSale writes a batch's changes, as a rule in one round trip. Its first statement
// locks the sale, and gives ErrVersionMoved unless the stored sale is still Before.
func (tx *Tx) SaveSale(c *SaleChanges) error {
	sale := c.After
	sale.Version = tx.store.nextVersion(c.Before.Version)
	if commit := (Witness{Sale: sale.ID, Version: sale.Version}); !sale.Rehearsal { // A rehearsal will be deleted.
		if len(c.Events) > 0 {
			commit.event = c.Events[len(c.Events)-1]
		}
		tx.witness(commit)
	}
	tx.AfterCommit(func() { tx.store.flushed.note(sale.ID, sale.Version) })

	s := &script{tx: tx}
	// The column refuses NULL. An error, unlike a WHERE that matches nothing, also
	// stops the statements that share the round trip.
	s.add(`UPDATE sales SET version = CASE version WHEN ? THEN ? END, last_event = ?, pruned_events = ?, joined = ?, waitlisted = ?,
		sold_out_at = ?, sealed = ?, early = ?, mark = ?, mark_at = ? WHERE id = ?`,
		c.Before.Version, sale.Version, sale.LastEvent, sale.PrunedEvents, sale.Entries, sale.Waitlisted,
		sale.SoldOutAt, sale.Room.Started, sale.Room.Early, sale.Room.Tokens, sale.Room.TokensAt, sale.ID)
	s.saveEvents(c)
	// Orders give up their places in the unique index before others take them.
	s.moveOrders(c.Moved)
	s.insertOrders(c.Placed)
	setEach(s, "orders", "expires_at", c.Holds)
	setEach(s, "orders", "confirm_by", c.ConfirmBy)
	setEach(s, "orders", "returned", c.Returned)
	checkoutsTable.upsert(s, c.Checkouts, "email name phone line1 line2 city region postcode country")
	shipmentsTable.upsert(s, c.Shipments, "carrier tracking_number")
	paymentsTable.upsert(s, c.Payments, "status amount currency applied session reference url instructions dispute paid_at hold_left_millis awaited test")
	s.requestChecks(c.Checks)
	disputesTable.upsert(s, c.Disputes, "reference amount status changed_at")
	refundsTable.upsert(s, c.Refunds, "status reference")
	insert(s, entriesTable.name, entriesTable.columns, c.Entries, entriesTable.fields, "")
	s.saveClaims(c)
	s.removeTests(c)
	s.insertActions(c.Actions)
	if err := s.sendWithItems(c.Before, sale); err != nil {
		return err
	}
	return tx.saveEdits(c)
}

// nextVersion follows the clock, since a plain counter would repeat after a lost commit or a failover.
func (s *Store) nextVersion(before int64) int64 {
	return max(before, int64(s.NewID())) + 1 + rand.Int64N(1<<idRandomBits)
}

// setEach gives some rows each their own value in one column.
func setEach[K, V ~int64](s *script, table, column string, values map[K]V) {
	if len(values) > 0 {
		s.add("UPDATE " + table + " SET " + column + " = " + cases("id", values, column) + " WHERE id IN " + list(slices.Collect(maps.Keys(values))))
	}
}

// sendWithItems ends the script with the guarded decrement, which takes only units
// that are there, whatever the caller believes. Counts move by differences.
func (s *script) sendWithItems(before, after *domain.Sale) error {
	var changed []domain.ID
	differences := [5]map[domain.ID]int64{{}, {}, {}, {}, {}}
	for i, item := range after.Items {
		old := before.Items[i]
		if *item == *old {
			continue
		}
		changed = append(changed, item.VariantID)
		for n, by := range [...]int64{old.Stock - item.Stock, item.Allotted - old.Allotted, item.GivenBack - old.GivenBack, item.Waiting - old.Waiting, item.Price - old.Price} {
			if by != 0 {
				differences[n][item.VariantID] = by
			}
		}
	}
	if len(changed) == 0 {
		return s.send()
	}
	by := func(n int) string { return cases("variant_id", differences[n], "0") }
	s.add(fmt.Sprintf(`UPDATE items SET stock = stock - %[1]s, allotted = allotted + %s, given_back = given_back + %s, waiting = waiting + %s, price = price + %s
		WHERE sale_id = %s AND variant_id IN %s AND stock >= %[1]s`, by(0), by(1), by(2), by(3), by(4), after.ID, list(changed)))
	if err := s.send(); err != nil || s.matched == int64(len(changed)) {
		return err
	}
	return fmt.Errorf("sale %s has fewer units than were taken from it", after.ID)
}

// saveEdits writes what changes too rarely to need a shared round trip.
func (tx *Tx) saveEdits(c *SaleChanges) error {
	if c.IsEdited {
		if err := tx.db.Select("*").Omit("id").Updates(c.After).Error; err != nil {
			return err
		}
	}
	if c.Draw != nil {
		if err := tx.db.Select("*").Omit("sale_id").Updates(c.Draw).Error; err != nil {
			return err
		}
	}
	for _, variant := range slices.Sorted(maps.Keys(c.VariantStock)) {
		if err := tx.AddVariantStock(variant, c.VariantStock[variant]); err != nil {
			return err
		}
	}
	return nil
}
