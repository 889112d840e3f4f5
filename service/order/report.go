package order

import (
	"context"

	"seckill/domain"
	"seckill/repository"
)

// Report sums up one sale, as a whole and for each of its products.
type Report struct {
	SaleID   domain.ID `json:"sale_id"`
	Currency string    `json:"currency"`
	Figures
	// SoldOutAfterMillis is the time from the start until the sale first sold out.
	SoldOutAfterMillis *int64           `json:"sold_out_after_ms"`
	Products           []*ProductReport `json:"products"`
}

// ProductReport is one product's share of a report.
type ProductReport struct {
	ProductID domain.ID `json:"product_id"`
	Figures
}

// Figures are units, orders and money. Those outside Test count only real orders and real money.
type Figures struct {
	Units struct {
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

func newFigures() Figures {
	f := Figures{Totals: newTotals()}
	f.Test.Totals = newTotals()
	return f
}

// part returns the figures that count tests, or those that count what is real.
func (f *Figures) part(test bool) (*OrderedUnits, *Totals) {
	if test {
		return &f.Test.Units, &f.Test.Totals
	}
	return &f.Units.OrderedUnits, &f.Totals
}

func (f *Figures) addItem(item *domain.Item) {
	f.Units.Allotted += item.Allotted
	f.Units.Left += item.Stock
	f.Units.GivenBack += item.GivenBack
}

func (f *Figures) addOrders(t repository.StatusTally) {
	units, totals := f.part(t.Test)
	totals.Orders[t.Status] += t.Orders
	if t.Status == domain.OrderHeld {
		units.Held += t.Units
	} else {
		units.Sold += t.Units
	}
}

func (f *Figures) addPayment(t repository.PaymentTally) {
	_, totals := f.part(t.Test)
	lost := min(t.Lost, t.Amount)
	totals.Paid += t.Amount - lost
	totals.ChargedBack += lost
	totals.Refunded += t.Refunded
	totals.RefundDue += t.Pending + t.Failed
	if t.Applied && !t.Live {
		totals.OwedForReturns += max(0, t.Amount-lost-t.Refunded-t.Pending-t.Failed-t.Shipping)
	}
}

// tally adds the orders that a sale has taken since a time, and their money, to the figures that count each variant.
func (s *Service) tally(read repository.Reader, sale domain.ID, since domain.Time, figuresOf func(variant domain.ID) []*Figures) error {
	tallies, err := read.StatusTallies(sale, since)
	if err != nil || len(tallies) == 0 {
		return err
	}
	for _, t := range tallies {
		for _, figures := range figuresOf(t.VariantID) {
			figures.addOrders(t)
		}
	}
	return read.PaymentTallies(sale, func(t repository.PaymentTally) {
		if t.Currency == s.shop.Currency && t.OrderedAt >= since {
			for _, figures := range figuresOf(t.VariantID) {
				figures.addPayment(t)
			}
		}
	})
}

// Report reads a sale's figures from one snapshot, so that they add up.
func (s *Service) Report(ctx context.Context, id domain.ID) (*Report, error) {
	r := &Report{SaleID: id, Currency: s.shop.Currency, Figures: newFigures()}
	return r, s.store.InSnapshot(ctx, func(read repository.Reader) error {
		sale, err := read.BareSale(id)
		if err != nil {
			return err
		}
		if sale.SoldOutAt != 0 {
			r.SoldOutAfterMillis = new(max(0, int64(sale.SoldOutAt-sale.StartsAt)))
		}
		ofProduct, ofVariant := map[domain.ID]*Figures{}, map[domain.ID][]*Figures{}
		for _, productID := range sale.ProductIDs() {
			product := &ProductReport{productID, newFigures()}
			r.Products, ofProduct[productID] = append(r.Products, product), &product.Figures
		}
		for _, item := range sale.Items {
			r.addItem(item)
			ofProduct[item.ProductID].addItem(item)
			ofVariant[item.VariantID] = []*Figures{&r.Figures, ofProduct[item.ProductID]}
		}
		return s.tally(read, id, 0, func(variant domain.ID) []*Figures { return ofVariant[variant] })
	})
}
