package order

import (
	"cmp"
	"context"
	"slices"

	"seckill/domain"
	"seckill/repository"
)

// Group is the held, paid and shipped orders of several shoppers in one sale that share an address or a phone.
type Group struct {
	// Position counts the sale's groups from 1.
	Position int64 `json:"-"`
	// Shares holds "address", "phone" or both.
	Shares     []string `json:"shares"`
	Shoppers   int      `json:"shoppers"`
	OrderCount int      `json:"order_count"`
	// Orders has up to domain.MaxGroupOrders of them, newest first. Shipped ones are the first to be left out.
	Orders  []*domain.OrderView `json:"orders"`
	members []*member
}

// member is as much of an order as grouping needs, since all of a sale's are in memory at once.
type member struct {
	id        domain.OrderID
	user      domain.ID
	household domain.Household
	phone     string
	isShipped bool
}

// Groups returns one page of a sale's groups, those with the most shoppers first. It reads all the sale's addresses,
// so that no checkout has to pay for an index of them.
func (s *Service) Groups(ctx context.Context, sale domain.ID, page domain.Page) ([]*Group, error) {
	read := s.store.Read(ctx)
	var members []*member
	err := read.Destinations(sale, func(some []*repository.Destination) error {
		for _, d := range some {
			if d.Status.CountsForHousehold() {
				phone := domain.PhoneDigits(d.Address.Phone)
				members = append(members, &member{d.OrderID, d.UserID, d.Address.Household(sale), phone, d.Status == domain.OrderShipped})
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	groups := findGroups(members)
	groups = groups[min(max(page.After, 0), int64(len(groups))):]
	groups = groups[:min(page.Limit, len(groups))]
	for i, group := range groups {
		group.Position = page.After + int64(i) + 1
		group.Orders, err = read.OrderViews(s.shop, group.shown())
		if err != nil {
			return nil, err
		}
	}
	return groups, nil
}

func findGroups(members []*member) []*Group {
	phones := map[string]bool{}
	for _, m := range members {
		phones[m.phone] = true
	}
	byHousehold, byPhone := map[domain.Household][]*member{}, map[string][]*member{}
	for _, m := range members {
		byHousehold[m.household] = append(byHousehold[m.household], m)
		if phone := domain.LocalPhone(m.phone, phones); phone != "" {
			byPhone[phone] = append(byPhone[phone], m)
		}
	}
	groups, ofHousehold := []*Group{}, map[domain.Household]*Group{}
	for household, some := range byHousehold {
		if group := newGroup("address", some); group != nil {
			groups, ofHousehold[household] = append(groups, group), group
		}
	}
	for _, some := range byPhone {
		if same := ofHousehold[some[0].household]; same != nil && slices.Equal(same.members, some) {
			same.Shares = append(same.Shares, "phone")
		} else if group := newGroup("phone", some); group != nil {
			groups = append(groups, group)
		}
	}
	slices.SortFunc(groups, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(b.Shoppers, a.Shoppers), cmp.Compare(a.members[0].id, b.members[0].id), cmp.Compare(a.Shares[0], b.Shares[0]))
	})
	return groups
}

// newGroup returns nil for the orders of a single shopper.
func newGroup(shared string, members []*member) *Group {
	if len(members) == 1 {
		return nil
	}
	shoppers := map[domain.ID]bool{}
	for _, m := range members {
		shoppers[m.user] = true
	}
	if len(shoppers) == 1 {
		return nil
	}
	return &Group{Shares: []string{shared}, Shoppers: len(shoppers), OrderCount: len(members), members: members}
}

func (g *Group) shown() (ids []domain.OrderID) {
	for _, isShipped := range []bool{false, true} {
		for _, m := range slices.Backward(g.members) {
			if m.isShipped == isShipped && len(ids) < domain.MaxGroupOrders {
				ids = append(ids, m.id)
			}
		}
	}
	return ids
}
