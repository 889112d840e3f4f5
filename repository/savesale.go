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
	// Swapped orders have a new variant.
	Swapped []*domain.OrderView
	// Repriced orders have a new total, or have joined another order.
	Repriced []*domain.OrderView
	// LetThrough orders have become exempt from OnePerAddress.
	LetThrough []domain.OrderID
	Notes      []*domain.OrderNote
	// These hold orders' new values of expires_at, confirm_by and returned.
	Holds, ConfirmBy map[domain.OrderID]domain.Time
	Returned         map[domain.OrderID]int64
	Checkouts        []*domain.Checkout
	Shipments        []*domain.Shipment
	Payments         []*domain.Payment
	Refunds          []*domain.Refund
	Disputes         []*domain.Dispute
	Checks           []*domain.PaymentCheck
	Entries          []*domain.Entry
	// Confirmed are the payments whose references no other order may use.
	Confirmed []*domain.Payment
	// Wished are stored entries with new wishes. Places are the numbers of the entries that get the next stored places.
	Wished                     []*domain.Entry
	Places                     []int64
	AddedClaims, DroppedClaims []*domain.Claim
	// These rows are to be deleted: those of test shoppers, and withdrawn entries, which are named by their numbers.
	RemovedOrders   []domain.OrderID
	RemovedPayments []domain.ID
	RemovedEntries  []int64
	// VariantStock holds the units to add to each variant's stock, which may be negative.
	VariantStock map[domain.ID]int64
	Actions      []*domain.Action
}

// SaveSale writes a batch's changes, usually in one round trip. Its first statement is the optimistic lock: it locks
// the sale's row, and gives ErrVersionMoved unless the stored version is still that of Before.
func (tx *Tx) SaveSale(c *SaleChanges) error {
	sale := c.After
	sale.Version = tx.store.nextVersion(c.Before.Version)
	if !sale.Rehearsal { // A rehearsal will be deleted, which would look like a lost commit.
		commit := Witness{Sale: sale.ID, Version: sale.Version}
		if len(c.Events) > 0 {
			commit.event = c.Events[len(c.Events)-1]
		}
		tx.witness(commit)
	}
	tx.AfterCommit(func() { tx.store.flushed.record(sale.ID, sale.Version) })

	s := &script{tx: tx}
	// If the version has moved, the CASE gives NULL, which the column refuses. An error, unlike a WHERE that matches
	// nothing, also stops the later statements of the round trip.
	s.add(`UPDATE sales SET version = CASE version WHEN ? THEN ? END, last_event = ?, pruned_events = ?, joined = ?, waitlisted = ?,
		sold_out_at = ?, sealed = ?, early = ?, mark = ?, mark_at = ?, has_wishes = ?, placed = ?, served = ?, removed_entries = ?
		WHERE id = ?`,
		c.Before.Version, sale.Version, sale.LastEvent, sale.PrunedEvents, sale.Entries, sale.Waitlisted,
		sale.SoldOutAt, sale.Room.Started, sale.Room.Early, sale.Room.Tokens, sale.Room.TokensAt,
		sale.HasWishes, sale.Room.Placed, sale.Room.Served, sale.RemovedEntries, sale.ID)
	s.saveEvents(c)
	// Orders give up their places in the unique index before others take them.
	s.moveOrders(c.Moved)
	s.insertOrders(c.Placed)
	s.swapOrders(c.Swapped)
	s.repriceOrders(c.Repriced)
	s.insertNotes(c.Notes)
	setEach(s, "orders", "expires_at", c.Holds)
	setEach(s, "orders", "confirm_by", c.ConfirmBy)
	setEach(s, "orders", "returned", c.Returned)
	checkoutsTable.upsert(s, c.Checkouts, "shipping "+addressColumns)
	s.saveHouseholds(c)
	shipmentsTable.upsert(s, c.Shipments, "carrier tracking_number")
	s.outdateWords(c.searchable())
	paymentsTable.upsert(s, c.Payments,
		"status amount currency applied session reference url instructions dispute paid_at hold_left_millis awaited test")
	s.insertConfirmations(c.Confirmed)
	s.requestChecks(c.Checks)
	disputesTable.upsert(s, c.Disputes, "reference amount status changed_at")
	refundsTable.upsert(s, c.Refunds, "status reference failure returned")
	if len(c.RemovedEntries) > 0 { // These go first, as a shopper may withdraw and enter again in one batch.
		s.add("DELETE FROM entries WHERE sale_id = ? AND number IN "+list(c.RemovedEntries), sale.ID)
	}
	insert(s, entriesTable.name, entriesTable.columns, c.Entries, entriesTable.fields, "")
	s.saveWishes(c)
	s.saveClaims(c)
	s.removeTests(c)
	s.insertActions(c.Actions)
	if err := s.sendWithItems(c.Before, sale); err != nil {
		return err
	}
	return tx.saveEdits(c)
}

// nextVersion is based on the clock, with random bits. A plain counter would repeat a version after a lost commit or a
// failover, and a stale cache would then pass the check.
func (s *Store) nextVersion(before int64) int64 {
	return max(before, int64(s.NewID())) + 1 + rand.Int64N(1<<idRandomBits)
}

// setEach gives some rows each their own value in one column.
func setEach[K, V ~int64](s *script, table, column string, values map[K]V) {
	if len(values) > 0 {
		ids := slices.Collect(maps.Keys(values))
		s.add("UPDATE " + table + " SET " + column + " = " + cases("id", values, column) + " WHERE id IN " + list(ids))
	}
}

// sendWithItems ends the script with the guarded decrement, and sends it. WHERE stock >= n takes only units that are
// there, even if the caller's copy is wrong. Each column changes by a difference.
func (s *script) sendWithItems(before, after *domain.Sale) error {
	var changed []domain.ID
	type byVariant = map[domain.ID]int64
	taken, allotted, givenBack, waiting, price := byVariant{}, byVariant{}, byVariant{}, byVariant{}, byVariant{}
	for i, item := range after.Items {
		old := before.Items[i]
		if item.IsUnchangedFrom(old) {
			continue
		}
		changed = append(changed, item.VariantID)
		set := func(differences byVariant, difference int64) {
			if difference != 0 {
				differences[item.VariantID] = difference
			}
		}
		set(taken, old.Stock-item.Stock)
		set(allotted, item.Allotted-old.Allotted)
		set(givenBack, item.GivenBack-old.GivenBack)
		set(waiting, item.Waiting-old.Waiting)
		set(price, item.Price-old.Price)
	}
	if len(changed) == 0 {
		return s.send()
	}
	by := func(differences byVariant) string { return cases("variant_id", differences, "0") }
	s.add(fmt.Sprintf(`UPDATE items SET stock = stock - %[1]s,
		allotted = allotted + %s, given_back = given_back + %s, waiting = waiting + %s, price = price + %s, version = %d
		WHERE sale_id = %s AND variant_id IN %s AND stock >= %[1]s`,
		by(taken), by(allotted), by(givenBack), by(waiting), by(price), after.Version, after.ID, list(changed)))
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
	if err := tx.switchHouseholds(c.Before, c.After); err != nil {
		return err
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
