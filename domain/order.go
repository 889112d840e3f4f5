package domain

// OrderStatus is where an order stands.
type OrderStatus string

// The statuses of an order.
const (
	OrderHeld      OrderStatus = "held"
	OrderPaid      OrderStatus = "paid"
	OrderShipped   OrderStatus = "shipped"
	OrderExpired   OrderStatus = "expired"
	OrderCancelled OrderStatus = "cancelled"
	OrderRefundDue OrderStatus = "refund_due"
	OrderRefunded  OrderStatus = "refunded"
)

// MaxAttempts is how many of a shopper's orders in one sale may give their
// units back before the shopper is refused. It stops one account from keeping
// a unit on hold for the whole sale.
const MaxAttempts = 3

// Order is one shopper's purchase in one sale.
type Order struct {
	ID        OrderID     `json:"id"`
	SaleID    ID          `json:"sale_id"`
	UserID    ID          `json:"user_id"`
	VariantID ID          `json:"variant_id"`
	Quantity  int64       `json:"quantity"`
	UnitPrice int64       `json:"unit_price"`
	Subtotal  int64       `json:"subtotal"`
	Total     int64       `json:"total"`
	Currency  string      `json:"currency" gorm:"-"`
	Status    OrderStatus `json:"status"`
	// Live is stored as 1 or NULL, so that the unique index on it admits one
	// live order and any number that have given their units back.
	Live           bool   `json:"-"`
	IdempotencyKey []byte `json:"-"`
	CreatedAt      Time   `json:"created_at"`
	ExpiresAt      Time   `json:"expires_at"`
}

// OrderView is an order with what a person needs in order to recognise it.
type OrderView struct {
	*Order
	Title       string `json:"title"`
	VariantName string `json:"variant_name"`
	Picture     string `json:"picture,omitempty"`
}

// NewOrder makes a held order for units of one of the sale's items.
func (s *Sale) NewOrder(item *Item, user ID, quantity int64, now Time) *Order {
	return &Order{
		SaleID: s.ID, UserID: user, VariantID: item.VariantID,
		Quantity: quantity, UnitPrice: item.Price, Subtotal: item.Price * quantity, Total: item.Price * quantity,
		Status: OrderHeld, Live: true, CreatedAt: now, ExpiresAt: now.Add(s.Hold()),
	}
}
