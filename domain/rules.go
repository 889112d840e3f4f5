package domain

import (
	"cmp"
	"time"
)

// Gate is something a shopper must get through before buying.
type Gate string

// The gates.
const (
	GateCaptcha Gate = "captcha"
	GateQueue   Gate = "queue"
	GateCode    Gate = "code"
)

// Rules are the part of a sale that staff decide.
type Rules struct {
	// Title is empty for a sale that goes by its lead product's. Everyone on the sale's page sees the Notice.
	Title  string `json:"title"`
	Notice string `json:"notice"`

	Mode     Mode `json:"mode"`
	StartsAt Time `json:"starts_at"`
	EndsAt   Time `json:"ends_at"`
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
	// MaxOrders bounds a shopper's live orders, of which each is for another product.
	MaxOrders   int64 `json:"max_orders"`
	HoldSeconds int64 `json:"hold_seconds"`
	ShippingFee int64 `json:"shipping_fee"`
	// OnePerAddress refuses a second shopper's checkout to one household.
	OnePerAddress bool `json:"one_per_address"`
	// ShipCountries is empty for a sale that ships anywhere.
	ShipCountries []string `json:"ship_countries" gorm:"serializer:json"`
	// ChosenMethods is empty for a sale that offers the default ways to pay.
	ChosenMethods []PaymentMethod `json:"chosen_payment_methods" gorm:"column:payment_methods;serializer:json"`
	Paused        bool            `json:"paused"`
	// A Draft is not yet visible to shoppers, and an Archived sale is no longer.
	Draft    bool `json:"draft"`
	Archived bool `json:"archived"`
	// A Rehearsal is never on show, and sells only to its own shoppers.
	Rehearsal bool `json:"rehearsal,omitempty"`
	// ClosedAt is when the unsold units went back to their variants, for good.
	ClosedAt Time `json:"closed_at"`
}

// Check refuses rules that make no sale.
func (r *Rules) Check() error {
	switch {
	case r.StartsAt == 0:
		return Invalid("starts_at", "required", "is required")
	case r.EndsAt == 0:
		return Invalid("ends_at", "required", "is required")
	case r.EndsAt <= r.StartsAt:
		return Invalid("ends_at", "ends_before_start", "must be after starts_at")
	}
	r.TimeZone = cmp.Or(r.TimeZone, "UTC")
	if err := r.Mode.behaviour().checkRules(r); err != nil {
		return err
	}
	if err := CheckZone(&r.TimeZone); err != nil {
		return err
	}
	return cmp.Or(
		CheckRange("max_quantity", r.MaxQuantity, 1, MaxQuantity),
		CheckRange("max_orders", r.MaxOrders, 1, MaxSaleProducts),
		CheckLine("title", &r.Title, 0, MaxTitleLength),
		CheckText("notice", &r.Notice, 0, MaxNoticeLength),
		CheckRange("hold_seconds", r.HoldSeconds, 1, MaxHoldSeconds),
		CheckRange("shipping_fee", r.ShippingFee, 0, MaxPrice),
	)
}

// Gates lists what a pass for this sale must have met.
func (r *Rules) Gates() []Gate {
	gates := []Gate{}
	if r.Captcha {
		gates = append(gates, GateCaptcha)
	}
	gates = append(gates, r.Mode.behaviour().gates()...)
	if r.CodeRequired {
		gates = append(gates, GateCode)
	}
	return gates
}

// Hold is how long an unpaid order keeps its units.
func (r *Rules) Hold() time.Duration { return time.Duration(r.HoldSeconds) * time.Second }

// Hidden reports whether only staff may know of the sale.
func (r *Rules) Hidden() bool { return r.Draft || r.Archived || r.Rehearsal }

// Closed reports whether the sale has given its units back.
func (r *Rules) Closed() bool { return r.ClosedAt != 0 }
