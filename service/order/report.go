package order

import (
	"context"

	"seckill/domain"
	"seckill/repository"
)

// Report sums up one sale.
type Report struct {
	SaleID   domain.ID `json:"sale_id"`
	Currency string    `json:"currency"`
	Units    struct {
		Allotted  int64 `json:"allotted"`
		Left      int64 `json:"left"`
		Held      int64 `json:"held"`
		Sold      int64 `json:"sold"`
		GivenBack int64 `json:"given_back"`
	} `json:"units"`
	Orders map[domain.OrderStatus]int64 `json:"orders"`
	// Paid is what came in, less what lost disputes have ChargedBack. Refunded has gone back, and RefundDue is to go.
	ChargedBack int64 `json:"charged_back"`
	Paid        int64 `json:"paid"`
	Refunded    int64 `json:"refunded"`
	RefundDue   int64 `json:"refund_due"`
	// SoldOutAfterMillis runs from the start until the last unit first went.
	SoldOutAfterMillis *int64 `json:"sold_out_after_ms"`
}

// Report reads a sale's figures from one snapshot, so that they add up.
func (s *Service) Report(ctx context.Context, id domain.ID) (*Report, error) {
	r := &Report{SaleID: id, Currency: s.shop.Currency, Orders: map[domain.OrderStatus]int64{}}
	for _, status := range domain.OrderStatuses() {
		r.Orders[status] = 0
	}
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
				lost := min(t.Lost, t.Amount)
				r.Paid += t.Amount - lost
				r.ChargedBack += lost
				r.Refunded += t.Refunded
				r.RefundDue += t.Pending + t.Failed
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
		if r.Orders[tally.Status] = tally.Orders; tally.Status == domain.OrderHeld {
			r.Units.Held += tally.Units
		} else {
			r.Units.Sold += tally.Units
		}
	}
}
