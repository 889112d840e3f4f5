package ledger

import (
	"fmt"
	"reflect"
	"slices"

	"seckill/domain"
	"seckill/repository"
	"seckill/repository/kv"
	"seckill/service/cache"
)

// collectChanges finds what the commands have changed, by comparing the sale and the loaded orders with
// their stored state.
func (tx *Tx) collectChanges() {
	c := &tx.changes
	c.Draw = tx.Draw
	c.IsEdited = !reflect.DeepEqual(&c.Before.Rules, &c.After.Rules) ||
		c.Before.ProductID != c.After.ProductID ||
		c.Before.DrawProgress != c.After.DrawProgress ||
		c.Before.TestsThrough != c.After.TestsThrough
	for _, before := range tx.stored {
		after := tx.orders[before.ID]
		if after.LetThrough && !before.LetThrough {
			c.LetThrough = append(c.LetThrough, after.ID)
		}
		isRepriced := before.Total != after.Total || before.JoinedTo != after.JoinedTo
		if isRepriced {
			c.Repriced = append(c.Repriced, after)
		}
		if after.Address != nil && (before.Address == nil || *before.Address != *after.Address || isRepriced) {
			c.Checkouts = append(c.Checkouts, &domain.Checkout{OrderID: after.ID, Shipping: after.Shipping, Address: *after.Address})
		}
		if after.Shipment != nil && (before.Shipment == nil || *before.Shipment != *after.Shipment) {
			c.Shipments = append(c.Shipments, after.Shipment)
		}
		c.Payments = appendChanged(c.Payments, before.Payments, after.Payments)
		c.Refunds = appendChanged(c.Refunds, before.Refunds, after.Refunds)
		c.Disputes = appendChanged(c.Disputes, before.Disputes, after.Disputes)
	}
}

// appendChanged adds the rows that are new or differ. Commands add rows only at the end.
func appendChanged[T comparable](changed, before, after []*T) []*T {
	for i, row := range after {
		if i >= len(before) || *row != *before[i] {
			changed = append(changed, row)
		}
	}
	return changed
}

// hasChanges reports whether the batch has anything to write. A waiting room's admissions are computed from the clock,
// so they alone need no write.
func (tx *Tx) hasChanges() bool {
	c := &tx.changes
	rows := len(c.Checkouts) + len(c.Shipments) + len(c.Payments) + len(c.Refunds) + len(c.Disputes) + len(c.Checks) +
		len(c.Wished) + len(c.Places) + len(c.AddedClaims) + len(c.RemovedEntries) + len(c.Actions) + len(c.Notes)
	return rows > 0 || tx.isServing || c.IsEdited || c.Draw != nil || c.Before.Counters != c.After.Counters ||
		c.Before.Room.Started != c.After.Room.Started ||
		!slices.EqualFunc(c.Before.Items, c.After.Items, (*domain.Item).IsUnchangedFrom)
}

// save writes a batch, and then gives the units that it has freed to those in line for
// them, so that such a unit is never on open sale. It returns the sale as it is stored.
func (l *Ledger) save(outer *repository.Tx, tx *Tx) (*domain.Sale, error) {
	for budget := int64(claimsAtOnce); ; {
		sale := tx.changes.Before
		if tx.hasChanges() {
			if err := outer.SaveSale(&tx.changes); err != nil {
				return nil, fmt.Errorf("saving sale %s: %w", sale.ID, err)
			}
			l.announce(outer, tx)
			sale = tx.Sale
		}
		if budget <= 0 || !sale.OwesOffers(l.store.Now()) {
			return sale, nil
		}
		tx = l.begin(sale)
		if err := tx.offer(outer.Reader, budget); err != nil {
			return nil, fmt.Errorf("offering the free units of sale %s: %w", sale.ID, err)
		}
		budget -= int64(len(tx.changes.DroppedClaims))
	}
}

// announce arranges for the caches, the streams and the jobs to hear of a batch once it has committed.
func (l *Ledger) announce(outer *repository.Tx, tx *Tx) {
	c := &tx.changes
	// Storing a draw's ranks changes nothing that is shown.
	if c.IsEdited || c.Draw != nil && len(c.AddedClaims) == 0 || slices.ContainsFunc(c.Events, domain.Event.IsEdit) {
		l.layers.Changes.Note(outer, cache.Sale(tx.Sale.ID), cache.Lists())
	}
	l.announceStock(outer, c)
	outer.AfterCommit(func() {
		if len(c.Events) > 0 {
			l.layers.Redis.Announce(kv.WakeUp{Sale: tx.Sale.ID})
		}
		for _, check := range c.Checks {
			if check.NextAttemptAt <= tx.Now {
				l.ChecksDue.Fire()
			}
		}
	})
}
