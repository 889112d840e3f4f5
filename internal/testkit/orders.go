package testkit

import (
	"maps"
	"net/http"
	"time"
)

// BankInstructions are what a shop started WithBank tells its shoppers.
const BankInstructions = "Pay to IBAN DE00 1234 5678."

// WithBank offers payment by bank transfer.
func WithBank() Option { return Setting("SECKILL_BANK_INSTRUCTIONS", BankInstructions) }

// AddressRequest is a valid address in Germany, with the changes laid over it.
func AddressRequest(changes JSON) JSON {
	address := JSON{
		"email": "shopper@example.com", "name": "A Shopper", "line1": "1 Market Street",
		"city": "Berlin", "postcode": "10115", "country": "DE",
	}
	maps.Copy(address, changes)
	return address
}

// Checkout gives an order the address that AddressRequest makes of the changes.
func (c *Client) Checkout(order Order, changes JSON) *Answer {
	return c.Post(order.Path()+"/checkout", AddressRequest(changes))
}

// Pay starts to pay for an order.
func (c *Client) Pay(order Order, method string) *Answer {
	return c.Post(order.Path()+"/payments", JSON{"method": method})
}

// MarkPaid records, as staff, that an order's bank transfer has arrived.
func (s *Shop) MarkPaid(order Order) *Answer {
	return s.Admin.Post(order.AdminPath()+"/mark-paid", nil)
}

// PayByBank takes a held order to paid, with an address as in Checkout.
func (c *Client) PayByBank(order Order, changes JSON) Order {
	c.shop.t.Helper()
	c.Checkout(order, changes).Want(http.StatusOK)
	c.Pay(order, "bank_transfer").Want(http.StatusCreated)
	return c.shop.MarkPaid(order).Order()
}

// Order reads an order again, as staff see it.
func (s *Shop) Order(order Order) Order {
	s.t.Helper()
	return s.Admin.Get(order.AdminPath()).Order()
}

// AwaitStatus waits until an order has the status, and returns it.
func (s *Shop) AwaitStatus(order Order, status string) Order {
	s.t.Helper()
	Eventually(s.t, "order "+order.ID+" is "+status, func() bool {
		order = s.Order(order)
		return order.Status == status
	})
	return order
}

// Lapse makes every hold in a sale fall due now.
func (s *Shop) Lapse(sale Sale) {
	s.t.Helper()
	s.Exec("UPDATE orders SET expires_at = ? WHERE sale_id = ? AND status = 'held'", time.Now().UnixMilli(), sale.ID)
}

// Events returns an order's events, oldest first.
func (s *Shop) Events(order Order) []Event {
	s.t.Helper()
	return Read[List[Event]](s.Admin.Get(order.AdminPath() + "/events")).Data
}

// Timeline returns the types of an order's events, oldest first.
func (s *Shop) Timeline(order Order) []string {
	s.t.Helper()
	var types []string
	for _, event := range s.Events(order) {
		types = append(types, event.Type)
	}
	return types
}
