package domain

import (
	"slices"
	"time"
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

// Mode is how a sale chooses its buyers.
type Mode string

// The modes.
const (
	// FirstCome sells in the order that requests arrive.
	FirstCome Mode = "first_come"
	// Queue lets people in from a waiting room.
	Queue Mode = "queue"
	// Raffle takes entries, and draws the buyers at its end.
	Raffle Mode = "draw"
)

// MaxBeaconLength bounds the name of a draw's beacon, and its value.
const MaxBeaconLength = 255

// Gate is something a shopper must get through before buying.
type Gate string

// The gates.
const (
	GateCaptcha Gate = "captcha"
	GateQueue   Gate = "queue"
	GateCode    Gate = "code"
)

// Sale is one product on flash sale: a window, rules and items.
type Sale struct {
	ID        ID   `json:"id"`
	ProductID ID   `json:"product_id"`
	Mode      Mode `json:"mode"`
	StartsAt  Time `json:"starts_at"`
	EndsAt    Time `json:"ends_at"`
	// TimeZone is the one in which staff see the times.
	TimeZone             string `json:"time_zone"`
	Captcha              bool   `json:"captcha"`
	CodeRequired         bool   `json:"code_required"`
	RequireVerifiedEmail bool   `json:"require_verified_email"`
	// AccountsBefore, if set, leaves out the accounts made since.
	AccountsBefore Time  `json:"accounts_before"`
	AdmitPerSecond int64 `json:"admit_per_second"`
	Waitlist       bool  `json:"waitlist"`
	MaxQuantity    int64 `json:"max_quantity"`
	HoldSeconds    int64 `json:"hold_seconds"`
	ShippingFee    int64 `json:"shipping_fee"`
	// ShipCountries is empty for a sale that ships anywhere.
	ShipCountries []string `json:"ship_countries" gorm:"serializer:json"`
	Paused        bool     `json:"paused"`
	// A Draft is not on show yet, and an Archived sale no longer.
	Draft    bool `json:"draft"`
	Archived bool `json:"archived"`
	// A Rehearsal is never on show, and sells only to its own shoppers.
	Rehearsal bool `json:"rehearsal,omitempty"`
	// ClosedAt is when the unsold units went back to their variants, for good.
	ClosedAt Time `json:"closed_at"`
	// SoldOutAt is when the last unit first went.
	SoldOutAt Time `json:"-"`
	DrawnAt   Time `json:"drawn_at"`
	EventSpan `json:"-"`
	Door      `json:"-"`

	Items   []*Item  `json:"items" gorm:"-"`
	Product *Product `json:"product" gorm:"-"`
}

// Item is one variant in a sale. At every commit, Allotted equals Stock plus
// GivenBack plus the units in live orders.
type Item struct {
	SaleID    ID    `json:"-"`
	VariantID ID    `json:"variant_id"`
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
}

// Free is the units that anyone may buy: none while somebody is in line for them.
func (i *Item) Free() int64 {
	if i.Waiting > 0 {
		return 0
	}
	return i.Stock
}

// Clone returns a copy whose items can change apart from this sale's.
func (s *Sale) Clone() *Sale {
	clone := *s
	clone.Items = make([]*Item, len(s.Items))
	for i, item := range s.Items {
		clone.Items[i] = new(*item)
	}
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
		return nil, Invalid("variant_id", "is required, as this sale has %d variants", len(s.Items))
	}
	for _, item := range s.Items {
		if item.VariantID == variant {
			return item, nil
		}
	}
	return nil, Invalid("variant_id", "is not in this sale")
}

// Gates lists what a pass for this sale must have met.
func (s *Sale) Gates() []Gate {
	gates := []Gate{}
	if s.Captcha {
		gates = append(gates, GateCaptcha)
	}
	if s.Mode == Queue {
		gates = append(gates, GateQueue)
	}
	if s.CodeRequired {
		gates = append(gates, GateCode)
	}
	return gates
}

// Hold is how long an unpaid order keeps its units.
func (s *Sale) Hold() time.Duration { return time.Duration(s.HoldSeconds) * time.Second }

// Hidden reports whether only staff may know of the sale.
func (s *Sale) Hidden() bool { return s.Draft || s.Archived || s.Rehearsal }

// Closed reports whether the sale has given its units back.
func (s *Sale) Closed() bool { return s.ClosedAt != 0 }

// State tells where the sale stands at an instant.
func (s *Sale) State(now Time) SaleState {
	switch {
	case s.Closed() || now >= s.EndsAt:
		return SaleEnded
	case s.Paused:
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
		return Refuse(Ended, "This sale has ended.")
	case state == SalePaused:
		return Refuse(Paused, "This sale is paused.")
	case state == SaleUpcoming:
		return Refuse(NotStarted, "This sale has not started.")
	}
	return nil
}

// CheckOpenFrom is CheckOpen for a shopper whose presale, unless it is 0, opens at a time.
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
	State    SaleState `json:"state"`
	Gates    []Gate    `json:"gates"`
	Currency string    `json:"currency"`
}

// View shows a sale at an instant.
func (s *Sale) View(shop Shop, now Time) SaleView {
	return SaleView{Sale: s, State: s.State(now), Gates: s.Gates(), Currency: shop.Currency}
}

// SaleViews shows several sales at one instant.
func SaleViews(sales []*Sale, shop Shop, now Time) []SaleView {
	views := make([]SaleView, len(sales))
	for i, sale := range sales {
		views[i] = sale.View(shop, now)
	}
	return views
}
