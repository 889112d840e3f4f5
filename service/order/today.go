package order

import (
	"context"
	"time"

	"seckill/domain"
	"seckill/repository"
)

// Today sums up the real orders that all sales have taken on the present day, with the money of those orders.
type Today struct {
	Day      string       `json:"day"`
	Currency string       `json:"currency"`
	Units    OrderedUnits `json:"units"`
	Totals
	// ToShip counts the orders of any day that are paid and wait to be shipped from here.
	ToShip int64 `json:"to_ship"`
}

// Today reads the figures of the present day in a time zone, from one snapshot.
func (s *Service) Today(ctx context.Context, zone string) (*Today, error) {
	today := &Today{Day: s.store.Now().In(zone).Format(time.DateOnly), Currency: s.shop.Currency}
	since, _, err := domain.Day("day", today.Day, zone)
	if err != nil {
		return nil, err
	}
	return today, s.store.InSnapshot(ctx, func(read repository.Reader) error {
		sales, err := read.SaleIDsSellingSince(since)
		if err != nil {
			return err
		}
		sum := []*Figures{new(newFigures())}
		for _, sale := range sales {
			if err := s.tally(read, sale, since, func(domain.ID) []*Figures { return sum }); err != nil {
				return err
			}
		}
		today.Units, today.Totals = sum[0].Units.OrderedUnits, sum[0].Totals
		today.ToShip, err = read.CountOrdersToShip()
		return err
	})
}
