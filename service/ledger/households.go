package ledger

import (
	"context"
	"slices"

	"seckill/domain"
	"seckill/repository"
)

// households is what a batch knows of who lives where. It is empty in a sale without OnePerAddress.
type households struct {
	// stored has the orders that counted before the batch, for the households that its commands may claim.
	stored []*repository.Resident
	// keys caches each address's household. Commands replace an address, and never edit one.
	keys map[*domain.Address]domain.Household
}

// ChangeAddress is ChangeParcel for a command that gives the order an address, and so calls CheckHousehold.
func (l *Ledger) ChangeAddress(
	ctx context.Context, actor domain.Actor, id domain.OrderID, address domain.Address, apply func(*Tx, *domain.OrderView) error,
) (*domain.OrderView, error) {
	return l.changeOrder(ctx, actor, Needs{Orders: []domain.OrderID{id}, Siblings: true, Address: &address}, apply)
}

// loadHouseholds reads who lives at the commands' new addresses, and at those of the orders that a late payment may revive.
func (tx *Tx) loadHouseholds(read repository.Reader) (err error) {
	if !tx.Sale.OnePerAddress || len(tx.orders) == 0 {
		return nil
	}
	tx.households.keys = map[*domain.Address]domain.Household{}
	var wanted []domain.Household
	for _, p := range tx.applied {
		if p.Address != nil {
			wanted = append(wanted, tx.householdOf(p.Address))
		}
	}
	for _, order := range tx.orders {
		if order.Status == domain.OrderExpired && order.Address != nil {
			wanted = append(wanted, tx.householdOf(order.Address))
		}
	}
	tx.households.stored, err = read.Residents(wanted)
	return err
}

func (tx *Tx) householdOf(address *domain.Address) domain.Household {
	key, found := tx.households.keys[address]
	if !found {
		key = address.Household(tx.Sale.ID)
		tx.households.keys[address] = key
	}
	return key
}

// CheckHousehold refuses an order that has just moved from an address, or from none, to another shopper's household.
// An order may stay in its household, even if staff put it there or the rule came later.
func (tx *Tx) CheckHousehold(order *domain.OrderView, from *domain.Address) error {
	if !tx.isHouseholdTaken(order) || from != nil && tx.householdOf(from) == tx.householdOf(order.Address) {
		return nil
	}
	return domain.Refuse(domain.AddressLimit, "address_limit",
		"This sale allows one shopper for each address, so it cannot send this order there.").About("line1")
}

// isHouseholdTaken reports whether the rule keeps an order from its address.
func (tx *Tx) isHouseholdTaken(order *domain.OrderView) bool {
	if !tx.Sale.OnePerAddress || order.Address == nil || order.LetThrough {
		return false
	}
	household := tx.householdOf(order.Address)
	for _, other := range tx.orders { // The batch may have changed these since they were stored.
		if other.UserID != order.UserID && other.Status.CountsForHousehold() && other.Address != nil && tx.householdOf(other.Address) == household {
			return true
		}
	}
	return slices.ContainsFunc(tx.households.stored, func(other *repository.Resident) bool {
		return other.Household == household && other.UserID != order.UserID && tx.orders[other.OrderID] == nil
	})
}
