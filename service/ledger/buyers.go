package ledger

import (
	"hash/maphash"

	"seckill/domain"
	"seckill/repository"
)

const (
	// maxBuyers bounds one lane's set, at about 35 MB.
	maxBuyers = 900_000
	// catchUpRows bounds what one batch reads for a lane that starts mid-sale.
	catchUpRows = 5000
)

// buyers caches a footprint of each shopper who has ordered in a sale. Most requests come from somebody who has none, or
// whose earlier orders cannot bear on the request, and those need no query.
type buyers struct {
	known map[domain.ID]footprint
	// through is the number of the event up to which the footprints are complete.
	through int64
}

// footprint sums up what never changes about a shopper's orders. Its low byte counts them, and the rest is a Bloom filter
// of their products and their idempotency keys.
type footprint uint64

const countBits, countMask = 8, 1<<8 - 1

var footprintSeed = maphash.MakeSeed()

func bitsOf(hash uint64) footprint {
	const width = 64 - countBits
	return 1<<(countBits+hash%width) | 1<<(countBits+hash/width%width)
}

// marksOf returns the bits that stand for an order's product, and those for its key.
func marksOf(sale *domain.Sale, variant domain.ID, key []byte) (ofProduct, ofKey footprint) {
	if item, err := sale.Item(variant); err == nil {
		ofProduct = bitsOf(maphash.Comparable(footprintSeed, item.ProductID))
	}
	return ofProduct, bitsOf(maphash.Bytes(footprintSeed, key))
}

func (b *buyers) note(sale *domain.Sale, order *domain.Order) {
	t := b.known[order.UserID]
	ofProduct, ofKey := marksOf(sale, order.VariantID, order.IdempotencyKey)
	if t&countMask < countMask {
		t++
	}
	b.known[order.UserID] = t | ofProduct | ofKey
}

// mayBearOn reports whether those orders could refuse a new one, or be the order that it retries.
func (t footprint) mayBearOn(sale *domain.Sale, request *domain.OrderRequest) bool {
	if request == nil || int64(t&countMask) >= sale.MaxOrders {
		return true
	}
	ofProduct, ofKey := marksOf(sale, request.VariantID, request.Key)
	return t&ofProduct == ofProduct || len(request.Key) > 0 && t&ofKey == ofKey
}

// toLoad returns the shoppers whose orders a batch must read. While the footprints lag behind the sale, that is all whom it names.
func (b *buyers) toLoad(read repository.Reader, sale *domain.Sale, needs []*Needs) (users []domain.ID, err error) {
	if len(needs) == 0 {
		return nil, nil
	}
	if err := b.catchUp(read, sale); err != nil {
		return nil, err
	}
	seen := map[domain.ID]bool{} // A shopper's second command must count their orders exactly.
	for _, n := range needs {
		t, isKnown := b.known[n.OrdersOf]
		if b.through < sale.LastEvent || isKnown && (seen[n.OrdersOf] || t.mayBearOn(sale, n.Placing)) {
			users = append(users, n.OrdersOf)
		} else if isKnown {
			seen[n.OrdersOf] = true
		}
	}
	return users, nil
}

// catchUp adds the shoppers who ordered through other processes.
func (b *buyers) catchUp(read repository.Reader, sale *domain.Sale) error {
	if b.known == nil || b.through > sale.LastEvent {
		*b = buyers{known: map[domain.ID]footprint{}}
	}
	if b.through == sale.LastEvent || len(b.known) >= maxBuyers {
		return nil
	}
	rows, err := read.Buyers(sale.ID, domain.Page{After: b.through, Limit: catchUpRows})
	if err != nil {
		return err
	}
	for _, row := range rows {
		b.note(sale, row)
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
		b.note(tx.Sale, order)
	}
	b.through = tx.Sale.LastEvent
}
