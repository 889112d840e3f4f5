package domain

import (
	"cmp"
	"slices"
)

// SaleState is where a sale stands at an instant. It follows the clock and the
// stock, and is never stored.
type SaleState string

// The states of a sale.
const (
	SaleUpcoming SaleState = "upcoming"
	SaleOpen     SaleState = "open"
	SalePaused   SaleState = "paused"
	SaleSoldOut  SaleState = "sold_out"
	SaleEnded    SaleState = "ended"
)

// Bounds on a sale. The length is in characters.
const (
	MaxSaleProducts = 200
	MaxSaleItems    = 2000
	MaxNoticeLength = 500
)

// Sale is one or more products on flash sale.
type Sale struct {
	ID ID `json:"id"`
	// ProductID names the lead product, whose picture heads the sale.
	ProductID ID `json:"product_id"`
	Rules
	Counters `json:"-"`
	// Room and DrawProgress are zero outside their modes.
	Room WaitingRoom `json:"-" gorm:"embedded"`
	DrawProgress
	// OnHold pauses the sale while the whole shop is on hold, after its database has lost commits.
	OnHold   bool `json:"on_hold,omitempty"`
	Cleaning `json:"-"`

	// Items are in the order of their variants' ids.
	Items []*Item `json:"items" gorm:"-"`
	// These are filled only where a sale is shown. The lead comes first among the Products.
	Product  *Product       `json:"product" gorm:"-"`
	Products []*SaleProduct `json:"products" gorm:"-"`
}

// SaleProduct is what a sale shows of each of its products. It leaves out the description, so that 200 stay small.
type SaleProduct struct {
	ID       ID       `json:"id"`
	Handle   string   `json:"handle"`
	Title    string   `json:"title"`
	Pictures []string `json:"pictures" gorm:"serializer:json"`
}

// Heading is the name of a sale that is shown: its title, or else its lead product's.
func (s *Sale) Heading() string { return cmp.Or(s.Title, s.Product.Title) }

// ProductIDs lists the products of the sale's items, each once, with the lead first.
func (s *Sale) ProductIDs() []ID {
	ids, listed := []ID{s.ProductID}, map[ID]bool{s.ProductID: true}
	for _, item := range s.Items {
		if !listed[item.ProductID] {
			ids, listed[item.ProductID] = append(ids, item.ProductID), true
		}
	}
	return ids
}

// ProductOf returns an item's product, in a sale that was read with its products.
func (s *Sale) ProductOf(item *Item) *SaleProduct {
	return s.Products[slices.IndexFunc(s.Products, func(product *SaleProduct) bool { return product.ID == item.ProductID })]
}

// Counters are the fields of a sale that shoppers' commands change.
type Counters struct {
	// Version grows with every commit to the sale, its items or its orders. It is
	// the optimistic lock of a writer that has cached the sale.
	Version int64
	EventSpan
	// Entries counts those who are in the waiting room or the draw,
	// and Waitlisted numbers the places on the waitlist.
	Entries    int64 `gorm:"column:joined"`
	Waitlisted int64
	// HasWishes is set for good by the first wish in the waiting room.
	HasWishes bool
	// SoldOutAt is when the sale first sold out.
	SoldOutAt Time
}

// Item is one variant in a sale. Allotted counts the units moved into it, Stock those that are left, and
// GivenBack those returned to the variant after the sale closed. At every commit, Allotted equals Stock
// plus GivenBack plus the units in live orders.
type Item struct {
	SaleID    ID    `json:"-"`
	VariantID ID    `json:"variant_id"`
	ProductID ID    `json:"product_id" gorm:"->"`
	Price     int64 `json:"price"`
	Stock     int64 `json:"stock"`
	Allotted  int64 `json:"allotted"`
	GivenBack int64 `json:"given_back"`
	// Waiting counts the claims on it.
	Waiting int64 `json:"waiting"`

	// These are the variant's, and are filled only where a sale is shown.
	SKU       *string `json:"sku" gorm:"->"`
	Name      string  `json:"name" gorm:"->"`
	ListPrice int64   `json:"list_price" gorm:"->"`
	Options   Options `json:"options" gorm:"->"`
	Picture   string  `json:"picture" gorm:"->"`
}

// IsUnchangedFrom reports whether the item has the price and the counts of an earlier copy.
func (i *Item) IsUnchangedFrom(old *Item) bool {
	return i.Price == old.Price && i.Stock == old.Stock && i.Allotted == old.Allotted &&
		i.GivenBack == old.GivenBack && i.Waiting == old.Waiting
}

// Free is the units that anyone may buy: none while somebody is in line for them.
func (i *Item) Free() int64 {
	if i.Waiting > 0 {
		return 0
	}
	return i.Stock
}

// IsClaimed reports whether the item has units, and somebody in line for them.
func (i *Item) IsClaimed() bool { return i.Stock > 0 && i.Waiting > 0 }

// Clone returns a copy whose items can change apart from this sale's.
func (s *Sale) Clone() *Sale {
	clone := *s
	clone.Items = cloneEach(s.Items)
	return &clone
}

// HasStock reports whether any item has units left.
func (s *Sale) HasStock() bool {
	return slices.ContainsFunc(s.Items, func(item *Item) bool { return item.Stock > 0 })
}

// Item finds a variant's item. With no variant named, it finds the only item.
func (s *Sale) Item(variant ID) (*Item, error) {
	if variant == 0 {
		if len(s.Items) == 1 {
			return s.Items[0], nil
		}
		return nil, Invalid("variant_id", "variant_required", "is required, as this sale has {variants} variants", len(s.Items))
	}
	if i, found := s.findItem(variant); found {
		return s.Items[i], nil
	}
	return nil, Invalid("variant_id", "variant_not_in_sale", "is not in this sale")
}

func (s *Sale) findItem(variant ID) (position int, found bool) {
	return slices.BinarySearchFunc(s.Items, variant, func(item *Item, id ID) int { return cmp.Compare(item.VariantID, id) })
}

// PutItem adds an item in its place, or replaces that of the same variant.
func (s *Sale) PutItem(item *Item) {
	if i, found := s.findItem(item.VariantID); found {
		s.Items[i] = item
	} else {
		s.Items = slices.Insert(s.Items, i, item)
	}
}

// State tells where the sale stands at an instant.
func (s *Sale) State(now Time) SaleState {
	switch {
	case s.Closed() || now >= s.EndsAt:
		return SaleEnded
	case s.Paused || s.OnHold:
		return SalePaused
	case now < s.StartsAt:
		return SaleUpcoming
	case !s.HasStock():
		return SaleSoldOut
	}
	return SaleOpen
}

// CheckOpen refuses unless the sale is on show, in its window and not paused.
// It does not look at the stock.
func (s *Sale) CheckOpen(now Time) error {
	switch state := s.State(now); {
	case s.Draft || s.Archived:
		return Missing("sale")
	case state == SaleEnded:
		return Refuse(Ended, "sale_ended", "This sale has ended.")
	case state == SalePaused:
		return Refuse(Paused, "sale_paused", "This sale is paused.")
	case state == SaleUpcoming:
		return Refuse(NotStarted, "sale_not_started", "This sale has not started.")
	}
	return nil
}

// CheckOpenFrom is CheckOpen for a shopper whose presale opens at opensAt, which is 0 if they have none.
func (s *Sale) CheckOpenFrom(opensAt, now Time) error {
	err := s.CheckOpen(now)
	if opensAt != 0 && opensAt <= now && CodeOf(err) == NotStarted {
		return nil
	}
	return err
}

// SaleView is a sale as clients see it at an instant.
type SaleView struct {
	*Sale
	State          SaleState       `json:"state"`
	Gates          []Gate          `json:"gates"`
	Currency       string          `json:"currency"`
	PaymentMethods []PaymentMethod `json:"payment_methods"`
	MaxAttempts    int             `json:"max_attempts"`
}

// View shows a sale at an instant.
func (s *Sale) View(shop Shop, now Time) SaleView {
	return SaleView{
		Sale:           s,
		State:          s.State(now),
		Gates:          s.Gates(),
		Currency:       shop.Currency,
		PaymentMethods: MethodNames(shop.MethodsFor(&s.Rules)),
		MaxAttempts:    MaxAttempts,
	}
}

// SaleViews shows several sales at one instant.
func SaleViews(sales []*Sale, shop Shop, now Time) []SaleView {
	views := make([]SaleView, len(sales))
	for i, sale := range sales {
		views[i] = sale.View(shop, now)
	}
	return views
}

// LastEntry is the highest number that the sale has given to an entry.
func (s *Sale) LastEntry() int64 { return s.Entries + s.RemovedEntries }
