package domain

// MaxAttempts is how many of a shopper's orders may give their units back before the shopper is refused. It counts
// for each product, and in the whole sale for each order that the sale allows. It stops one account from keeping
// a unit on hold for the whole sale.
const MaxAttempts = 3

// errSoldOut is made once, so that refusing a crowd allocates nothing.
var errSoldOut = Refuse(SoldOut, "item_sold_out", "This item is sold out.")

// OrderRequest asks for a new order.
type OrderRequest struct {
	UserID ID
	// VariantID may be 0 in a sale of one item.
	VariantID ID
	Quantity  int64
	// Key is the Idempotency-Key, if there is one.
	Key []byte
	// Via is set when the shop places the order for a claim or a wish, and is empty for a press of Buy.
	Via ClaimSource
	// Test says that the shopper was made for a load test or a rehearsal.
	Test bool
}

// NewOrder is the one rule for every new order, from Buy, a wish, a waitlist or a draw.
// own are the shopper's earlier orders in the sale. It returns the order with the
// item that is to give its units, and changes nothing.
func (s *Sale) NewOrder(r OrderRequest, own []*Order, now Time) (*Order, *Item, error) {
	if r.Test && r.UserID <= s.TestsThrough {
		return nil, nil, Refuse(Unauthenticated, "test_shopper_removed", "This test shopper has been removed.")
	}
	item, err := s.Item(r.VariantID)
	if err != nil {
		return nil, nil, err
	}
	if r.Quantity > s.MaxQuantity {
		return nil, nil, Invalid("quantity", "over_max_quantity", "must be at most {most} in this sale, not {given}",
			s.MaxQuantity, r.Quantity)
	}
	if err := s.CheckMayOrder(own, item); err != nil {
		return nil, nil, err
	}
	left := item.Free()
	if r.Via != "" && r.Via != FromWish {
		left = item.Stock
	}
	switch {
	case left == 0:
		return nil, nil, errSoldOut
	case left < r.Quantity:
		return nil, nil, Refuse(InsufficientStock, "too_few_left", "Only {left} left.", left)
	}
	hold := s.Hold()
	if r.Via == FromWish {
		hold = s.wishHold()
	}
	var goods ID
	if s.MaxOrders > 1 {
		goods = item.ProductID
	}
	subtotal := item.Price * r.Quantity
	return &Order{
		ID:             NewOrderID(s.ID, s.LastEvent+1),
		SaleID:         s.ID,
		UserID:         r.UserID,
		VariantID:      item.VariantID,
		IdempotencyKey: r.Key,
		Quantity:       r.Quantity,
		UnitPrice:      item.Price,
		Subtotal:       subtotal,
		Total:          subtotal + s.ShippingFee,
		Status:         OrderHeld,
		Live:           true,
		Goods:          goods,
		Test:           r.Test,
		CreatedAt:      now,
		ExpiresAt:      now.Add(hold),
	}, item, nil
}

// CheckMayOrder refuses a shopper whose own orders in the sale rule out another, for an item.
func (s *Sale) CheckMayOrder(own []*Order, item *Item) error {
	var live, givenUp, givenUpOfProduct int64
	for _, order := range own {
		ordered, err := s.Item(order.VariantID)
		if err != nil {
			return err
		}
		isOfProduct := ordered.ProductID == item.ProductID
		switch {
		case !order.Live && isOfProduct:
			givenUpOfProduct++
			givenUp++
		case !order.Live:
			givenUp++
		case s.MaxOrders == 1:
			return naming(order, Refuse(AlreadyOrdered, "already_ordered", "You already have an order in this sale."))
		case isOfProduct:
			return naming(order, Refuse(AlreadyOrdered, "product_already_ordered", "You already have an order for this product."))
		case live+1 >= s.MaxOrders:
			return naming(order, Refuse(AlreadyOrdered, "max_orders_reached",
				"You already have the {most} orders that this sale allows.", s.MaxOrders))
		default:
			live++
		}
	}
	attempts := givenUpOfProduct
	if givenUp >= MaxAttempts*s.MaxOrders {
		attempts = givenUp
	}
	if attempts >= MaxAttempts {
		return Refuse(AttemptsExhausted, "attempts_exhausted",
			"{attempts} of your orders in this sale were cancelled or lapsed, so you cannot order again.", attempts)
	}
	return nil
}

func naming(order *Order, refusal *Error) error {
	refusal.OrderID = order.ID
	return refusal
}
