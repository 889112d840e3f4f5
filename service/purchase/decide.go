package purchase

import (
	"bytes"

	"seckill/domain"
)

// Request is one press of Buy.
type Request struct {
	UserID domain.ID
	// VariantID may be 0 in a sale of one item.
	VariantID domain.ID
	Quantity  int64
	// Key is the Idempotency-Key, if there is one.
	Key []byte
	// Barred is a gate's refusal. It goes through the lane, because a retry of
	// an order that was made must get that order even if its pass has run out.
	Barred error
	// OpensAt is when a presale opens for this shopper, or 0.
	OpensAt domain.Time
}

// outcome is an order, or the reason that there is none.
type outcome struct {
	order *domain.Order
	// placed tells a new order, which has no id yet, from a replayed one.
	placed bool
	// blocker is the order behind an already_ordered refusal.
	blocker *domain.Order
	refusal error
}

// decide answers requests in arrival order, each as if those before it were
// committed. earlier holds these shoppers' orders in the sale, dead ones too.
// It changes none of its arguments.
func decide(sale *domain.Sale, earlier []*domain.Order, requests []Request, now domain.Time) []outcome {
	d := decider{
		sale: sale, now: now, closed: sale.CheckOpen(now),
		soldOut: domain.Refuse(domain.SoldOut, "This item is sold out."),
		orders:  map[domain.ID][]*domain.Order{}, taken: map[domain.ID]int64{},
	}
	if sale.Mode == domain.Raffle && !sale.Hidden() {
		d.closed = domain.Refuse(domain.InvalidState, "This sale is a draw. Enter it instead.")
	}
	for _, order := range earlier {
		d.orders[order.UserID] = append(d.orders[order.UserID], order)
	}
	outcomes := make([]outcome, len(requests))
	for i, request := range requests {
		outcomes[i] = d.answer(request)
	}
	return outcomes
}

type decider struct {
	sale            *domain.Sale
	now             domain.Time
	closed, soldOut error
	orders          map[domain.ID][]*domain.Order // by shopper
	taken           map[domain.ID]int64           // by variant
}

func (d *decider) answer(request Request) outcome {
	var live *domain.Order
	own := d.orders[request.UserID]
	for _, order := range own {
		if len(request.Key) > 0 && bytes.Equal(order.IdempotencyKey, request.Key) {
			return replay(order, request)
		}
		if order.Live {
			live = order
		}
	}

	item, err := d.sale.Item(request.VariantID)
	switch {
	case d.closed != nil && (d.sale.Mode == domain.Raffle || request.OpensAt == 0 || d.sale.CheckOpenFrom(request.OpensAt, d.now) != nil):
		return outcome{refusal: d.closed}
	case request.Barred != nil:
		return outcome{refusal: request.Barred}
	case err != nil:
		return outcome{refusal: err}
	case request.Quantity > d.sale.MaxQuantity:
		return outcome{refusal: domain.Invalid("quantity", "must be at most %d in this sale, not %d", d.sale.MaxQuantity, request.Quantity)}
	case live != nil:
		return outcome{blocker: live}
	case len(own) >= domain.MaxAttempts:
		return outcome{refusal: domain.CheckMayOrder(own)}
	}
	return d.take(item, request)
}

func (d *decider) take(item *domain.Item, request Request) outcome {
	switch left := item.Free() - d.taken[item.VariantID]; {
	case left == 0:
		return outcome{refusal: d.soldOut}
	case left < request.Quantity:
		return outcome{refusal: domain.Refuse(domain.InsufficientStock, "Only %d left.", left)}
	}
	order := d.sale.NewOrder(item, request.UserID, request.Quantity, d.now)
	order.IdempotencyKey = request.Key
	d.taken[item.VariantID] += request.Quantity
	d.orders[request.UserID] = append(d.orders[request.UserID], order)
	return outcome{order: order, placed: true}
}

func replay(order *domain.Order, request Request) outcome {
	if order.Quantity != request.Quantity || request.VariantID != 0 && request.VariantID != order.VariantID {
		return outcome{refusal: domain.Refuse(domain.IdempotencyKeyReused, "This Idempotency-Key was used for another variant or quantity.")}
	}
	return outcome{order: order}
}

// result is read after the commit, when a blocker from the same batch has its id.
func (o outcome) result() (*domain.Order, error) {
	if o.blocker != nil {
		return nil, o.blocker.StandsInTheWay()
	}
	return o.order, o.refusal
}
