package ledger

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

// buyers caches the set of shoppers who have ordered in a sale. Most requests come from somebody outside the set, so
// their earlier orders need no query.
type buyers struct {
	known map[domain.ID]struct{}
	// through is the number of the event up to which the set is complete.
	through int64
}

// among returns those of the users who may have ordered. While the set lags behind the sale, that is all of them.
func (b *buyers) among(read repository.Reader, sale *domain.Sale, users []domain.ID) ([]domain.ID, error) {
	if len(users) == 0 {
		return nil, nil
	}
	if err := b.catchUp(read, sale); err != nil || b.through < sale.LastEvent {
		return users, err
	}
	return slices.DeleteFunc(users, func(user domain.ID) bool {
		_, known := b.known[user]
		return !known
	}), nil
}

// catchUp adds the shoppers who ordered through other processes.
func (b *buyers) catchUp(read repository.Reader, sale *domain.Sale) error {
	if b.known == nil || b.through > sale.LastEvent {
		*b = buyers{known: map[domain.ID]struct{}{}}
	}
	if b.through == sale.LastEvent || len(b.known) >= maxBuyers {
		return nil
	}
	rows, err := read.Buyers(sale.ID, domain.Page{After: b.through, Limit: catchUpRows})
	if err != nil {
		return err
	}
	for _, row := range rows {
		b.known[row.UserID] = struct{}{}
	}
	b.through = sale.LastEvent
	if len(rows) == catchUpRows {
		b.through = min(b.through, rows[len(rows)-1].ID.Number())
	}
	return nil
}

// add adds the shoppers whose orders this lane has just committed.
func (b *buyers) add(tx *Tx) {
	if b.known == nil || b.through != tx.changes.Before.LastEvent || len(b.known) >= maxBuyers {
		return
	}
	for _, order := range tx.changes.Placed {
		b.known[order.UserID] = struct{}{}
	}
	b.through = tx.Sale.LastEvent
}
