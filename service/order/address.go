package order

import (
	"cmp"
	"context"
	"strings"

	"seckill/domain"
	"seckill/repository"
)

// KnownAddress is the address with which a shopper's checkout begins. It is nil if the shop knows none.
type KnownAddress struct {
	Address *domain.Address `json:"address"`
	// Saved says that the shopper saved this address.
	Saved bool `json:"saved"`
	// Joins is the paid order whose parcel goes to this address.
	Joins domain.OrderID `json:"joins,omitempty"`
}

// KnownAddress prefers the address of a paid, unshipped order in the sale, if one is named. Next comes the saved
// address, and last that of the newest order.
func (s *Service) KnownAddress(ctx context.Context, user, sale domain.ID) (KnownAddress, error) {
	read := s.store.Read(ctx)
	if sale != 0 {
		filter := repository.OrderFilter{SaleID: sale, UserID: user, Status: domain.OrderPaid}
		paid, err := read.Orders(s.shop, filter, domain.Page{Limit: pageSize})
		if err != nil {
			return KnownAddress{}, err
		}
		for _, order := range paid {
			if order.Address != nil {
				return KnownAddress{Address: order.Address, Joins: order.ID}, nil
			}
		}
	}
	address, err := read.SavedAddress(user)
	if address != nil || err != nil {
		return KnownAddress{Address: address, Saved: true}, err
	}
	address, err = read.LatestAddress(user)
	return KnownAddress{Address: address}, err
}

// storedFor returns the addresses that checkout may have offered for an order. It reads them only if the given one
// fails today's rules, since nothing else depends on them.
func (s *Service) storedFor(ctx context.Context, actor domain.Actor, id domain.OrderID, given domain.Address) ([]*domain.Address, error) {
	if given.FitsCountry() {
		return nil, nil
	}
	user, err := actor.Narrow(0)
	if err != nil {
		return nil, err
	}
	var stored []*domain.Address
	for _, sale := range []domain.ID{id.Sale(), 0} {
		known, err := s.KnownAddress(ctx, user, sale)
		if err != nil {
			return nil, err
		}
		stored = append(stored, known.Address)
	}
	return stored, nil
}

// SaveAddress replaces a shopper's saved address. It changes none of their orders.
func (s *Service) SaveAddress(ctx context.Context, user domain.ID, address domain.Address) (KnownAddress, error) {
	err := s.store.InTx(ctx, func(tx *repository.Tx) error {
		owner, err := tx.LockUser(user) // The lock keeps an address from outliving an erasure that runs meanwhile.
		if err != nil {
			return err
		}
		if owner.Blocked {
			return domain.Missing("account")
		}
		address.Email = cmp.Or(strings.TrimSpace(address.Email), *cmp.Or(owner.Email, new("")))
		saved, err := tx.SavedAddress(user)
		if err != nil {
			return err
		}
		if err := address.CheckUnlessStored(saved); err != nil {
			return err
		}
		return tx.SaveAddress(user, address)
	})
	return KnownAddress{Address: &address, Saved: true}, err
}

// ForgetAddress deletes a shopper's saved address. Their orders keep theirs.
func (s *Service) ForgetAddress(ctx context.Context, user domain.ID) error {
	return s.store.InTx(ctx, func(tx *repository.Tx) error { return tx.DeleteSavedAddress(user) })
}
