package repository

import (
	"slices"
	"strings"

	"seckill/domain"
)

// countsForHousehold is OrderStatus.CountsForHousehold, for an order o.
const countsForHousehold = "o.status IN ('held', 'paid', 'shipped')"

// Resident is an order that goes to a household.
type Resident struct {
	OrderID   domain.OrderID
	UserID    domain.ID
	Household domain.Household
}

var householdsTable = table[Resident]{"households", "order_id, household",
	func(fields []any, h *Resident) []any { return append(fields, &h.OrderID, &h.Household) }}

// Residents returns the held, paid and shipped orders of some households, in a sale with OnePerAddress.
func (r Reader) Residents(households []domain.Household) ([]*Resident, error) {
	// With a join, the planner might start from all the orders of a status.
	residents := table[Resident]{"households h",
		"order_id, household, COALESCE((SELECT user_id FROM orders o WHERE o.id = h.order_id AND " + countsForHousehold + "), 0)",
		func(fields []any, h *Resident) []any { return append(fields, &h.OrderID, &h.Household, &h.UserID) }}
	rows, err := whereIn(r, residents, "household", households, "")
	return slices.DeleteFunc(rows, func(h *Resident) bool { return h.UserID == 0 }), err
}

// Destination is where one order goes.
type Destination struct {
	OrderID domain.OrderID
	UserID  domain.ID
	Status  domain.OrderStatus
	Address domain.Address
}

// Destinations visits a sale's orders that have an address, oldest first and a page at a time.
func (r Reader) Destinations(sale domain.ID, visit func([]*Destination) error) error {
	const numbersAtOnce = 20_000
	counters, err := r.Counters(sale)
	if err != nil {
		return err
	}
	destinations := table[Destination]{"checkouts c JOIN orders o ON o.id = c.order_id",
		"o.id, o.user_id, o.status, c." + strings.ReplaceAll(addressColumns, " ", ", c."),
		func(fields []any, d *Destination) []any {
			return addressFields(append(fields, &d.OrderID, &d.UserID, &d.Status), &d.Address)
		}}
	for from := int64(0); from < counters.LastEvent; from += numbersAtOnce {
		first, last := domain.NewOrderID(sale, from+1), domain.NewOrderID(sale, min(from+numbersAtOnce, counters.LastEvent))
		page, err := destinations.where(r, "c.order_id BETWEEN ? AND ? ORDER BY c.order_id", first, last)
		if err != nil {
			return err
		}
		if err := visit(page); err != nil {
			return err
		}
	}
	return nil
}

// saveHouseholds stores the households of a batch's new addresses, and staff's exemptions.
func (s *script) saveHouseholds(c *SaleChanges) {
	if len(c.LetThrough) > 0 {
		s.add("UPDATE orders SET let_through = 1 WHERE id IN " + list(c.LetThrough))
	}
	if !c.After.OnePerAddress {
		return
	}
	rows := make([]*Resident, len(c.Checkouts))
	for i, checkout := range c.Checkouts {
		rows[i] = &Resident{OrderID: checkout.OrderID, Household: checkout.Address.Household(c.After.ID)}
	}
	householdsTable.upsert(s, rows, "household")
}

// switchHouseholds works out the households of a sale's earlier orders when OnePerAddress is switched on, and forgets
// them when it is switched off. So a sale without the rule pays for no index.
func (tx *Tx) switchHouseholds(before, after *domain.Sale) error {
	switch {
	case before.OnePerAddress == after.OnePerAddress:
		return nil
	case before.OnePerAddress:
		return tx.db.Exec("DELETE FROM households WHERE order_id BETWEEN ? AND ?",
			domain.NewOrderID(after.ID, 0), domain.NewOrderID(after.ID, domain.MaxEventNumber)).Error
	}
	return tx.Destinations(after.ID, func(page []*Destination) error {
		rows := make([]*Resident, len(page))
		for i, d := range page {
			rows[i] = &Resident{OrderID: d.OrderID, Household: d.Address.Household(after.ID)}
		}
		s := &script{tx: tx}
		householdsTable.upsert(s, rows, "household")
		return s.send()
	})
}
