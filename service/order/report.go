package order

import (
	"context"

	"seckill/domain"
	"seckill/repository"
)

// Report sums up one sale. Every figure outside Test counts only real orders and real money.
type Report struct {
	SaleID   domain.ID `json:"sale_id"`
	Currency string    `json:"currency"`
	Units    struct {
		Allotted int64 `json:"allotted"`
		Left     int64 `json:"left"`
		OrderedUnits
		GivenBack int64 `json:"given_back"`
	} `json:"units"`
	Totals
	// Test counts test orders and test payments apart.
	Test struct {
		Units OrderedUnits `json:"units"`
		Totals
	} `json:"test"`
	// SoldOutAfterMillis is the time from the start until the sale first sold out.
	SoldOutAfterMillis *int64 `json:"sold_out_after_ms"`
}

// OrderedUnits are the units that orders have.
type OrderedUnits struct {
	Held int64 `json:"held"`
	Sold int64 `json:"sold"`
}

// Totals are a report's orders and money.
type Totals struct {
	Orders map[domain.OrderStatus]int64 `json:"orders"`
	// Paid is what came in, less the ChargedBack of lost disputes. Refunded has been paid back, and
	// RefundDue is still owed.
	ChargedBack int64 `json:"charged_back"`
	Paid        int64 `json:"paid"`
	Refunded    int64 `json:"refunded"`
	RefundDue   int64 `json:"refund_due"`
	// OwedForReturns is what the shop keeps, beyond shipping, of orders whose units are all back. It has no refund yet.
	OwedForReturns int64 `json:"owed_for_returns"`
}

func newTotals() Totals {
	orders := map[domain.OrderStatus]int64{}
	for _, status := range domain.OrderStatuses() {
		orders[status] = 0
	}
	return Totals{Orders: orders}
}

// part returns the figures that count tests, or those that count what is real.
func (r *Report) part(test bool) (*OrderedUnits, *Totals) {
	if test {
		return &r.Test.Units, &r.Test.Totals
	}
	return &r.Units.OrderedUnits, &r.Totals
}

// Report reads a sale's figures from one snapshot, so that they add up.
func (s *Service) Report(ctx context.Context, id domain.ID) (*Report, error) {
	r := &Report{SaleID: id, Currency: s.shop.Currency, Totals: newTotals()}
	r.Test.Totals = newTotals()
	return r, s.store.InSnapshot(ctx, func(read repository.Reader) error {
		sale, err := read.BareSale(id)
		if err != nil {
			return err
		}
		tallies, err := read.StatusTallies(id)
		if err != nil {
			return err
		}
		r.addUnits(sale, tallies)
		return read.PaymentTallies(id, func(t repository.PaymentTally) {
			if t.Currency == r.Currency {
				_, totals := r.part(t.Test)
				lost := min(t.Lost, t.Amount)
				totals.Paid += t.Amount - lost
				totals.ChargedBack += lost
				totals.Refunded += t.Refunded
				totals.RefundDue += t.Pending + t.Failed
				if t.Applied && !t.Live {
					totals.OwedForReturns += max(0, t.Amount-lost-t.Refunded-t.Pending-t.Failed-t.Shipping)
				}
			}
		})
	})
}

func (r *Report) addUnits(sale *domain.Sale, tallies []repository.StatusTally) {
	if sale.SoldOutAt != 0 {
		r.SoldOutAfterMillis = new(max(0, int64(sale.SoldOutAt-sale.StartsAt)))
	}
	for _, item := range sale.Items {
		r.Units.Allotted += item.Allotted
		r.Units.Left += item.Stock
		r.Units.GivenBack += item.GivenBack
	}
	for _, tally := range tallies {
		units, totals := r.part(tally.Test)
		totals.Orders[tally.Status] = tally.Orders
		if tally.Status == domain.OrderHeld {
			units.Held += tally.Units
		} else {
			units.Sold += tally.Units
		}
	}
}
