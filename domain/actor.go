package domain

// Actor is who asks to see or change an order. The zero Actor may do nothing.
type Actor struct {
	shopper ID
	isShop  bool
}

// AsShopper is an actor who may touch their own orders and no others.
func AsShopper(user ID) Actor { return Actor{shopper: user} }

// AsShop is staff, or the shop's own jobs, who may touch any order.
func AsShop() Actor { return Actor{isShop: true} }

// MayTouch reports whether the actor may know of an order, and act on it.
func (a Actor) MayTouch(order *Order) bool {
	return a.isShop || a.shopper != 0 && a.shopper == order.UserID
}

// Narrow returns the shopper to filter a list of orders by. The shop gets the one that it asks for, or 0 for everyone.
// A shopper always gets their own id.
func (a Actor) Narrow(shopper ID) (ID, error) {
	if a.isShop {
		return shopper, nil
	}
	if a.shopper == 0 {
		return 0, Refuse(Unauthenticated, "not_signed_in", "Sign in first.")
	}
	return a.shopper, nil
}
