package purchase

import (
	"slices"

	"seckill/domain"
	"seckill/repository"
)

const (
	// maxBuyers bounds one lane's set, at about 20 MB.
	maxBuyers = 900_000
	// catchUpRows bounds what one batch reads for a lane that starts mid-sale.
	catchUpRows = 5000
)

// buyers is the set of shoppers who have ordered in a sale. Most requests come
// from someone outside it, whose earlier orders need no lookup.
type buyers struct {
	known map[domain.ID]struct{}
	// through is the event up to which the set is complete. While it lags the
	// sale, everyone is looked up.
	through int64
}

// ordersOf returns the orders in the sale of the shoppers behind these requests.
func (b *buyers) ordersOf(read repository.Reader, sale *domain.Sale, requests []Request) ([]*domain.Order, error) {
	if err := b.catchUp(read, sale); err != nil {
		return nil, err
	}
	var users []domain.ID
	asked := map[domain.ID]bool{}
	for _, request := range requests {
		if _, known := b.known[request.UserID]; (known || b.through < sale.LastEvent) && !asked[request.UserID] {
			users, asked[request.UserID] = append(users, request.UserID), true
		}
	}
	return read.OrdersOf(sale.ID, users)
}

// areAllNew reports whether it is certain that none of these shoppers has ordered.
func (b *buyers) areAllNew(sale *domain.Sale, requests []Request) bool {
	return b.through >= sale.LastEvent && !slices.ContainsFunc(requests, func(request Request) bool {
		_, known := b.known[request.UserID]
		return known
	})
}

// catchUp adds the shoppers who ordered through other processes.
func (b *buyers) catchUp(read repository.Reader, sale *domain.Sale) error {
	if b.through >= sale.LastEvent || len(b.known) >= maxBuyers {
		return nil
	}
	rows, err := read.Buyers(sale.ID, domain.Page{After: b.through, Limit: catchUpRows})
	if err != nil {
		return err
	}
	for _, row := range rows {
		b.known[row.UserID] = struct{}{}
	}
	if b.through = sale.LastEvent; len(rows) == catchUpRows {
		b.through = rows[len(rows)-1].ID.Number()
	}
	return nil
}

// add takes in the orders that this lane has just committed.
func (b *buyers) add(placed []*domain.Order) {
	for _, order := range placed {
		if order.ID.Number() != b.through+1 || len(b.known) >= maxBuyers {
			return
		}
		b.known[order.UserID] = struct{}{}
		b.through++
	}
}
