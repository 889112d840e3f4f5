package sale

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"seckill/domain"
	"seckill/service/ledger"
)

const (
	defaultHoldSeconds = 900
	// A draw's winners are not waiting at the page.
	drawHoldSeconds       = 24 * 3600
	defaultAdmitPerSecond = 50
	maxAdmitPerSecond     = 1_000_000
)

// Rules are what staff may set on a sale. Those left nil keep their values.
type Rules struct {
	StartsAt             *domain.Time `json:"starts_at"`
	EndsAt               *domain.Time `json:"ends_at"`
	TimeZone             *string      `json:"time_zone"`
	Draft                *bool        `json:"draft"`
	Captcha              *bool        `json:"captcha"`
	CodeRequired         *bool        `json:"code_required"`
	RequireVerifiedEmail *bool        `json:"require_verified_email"`
	AccountsBefore       clearable    `json:"accounts_before"`
	AdmitPerSecond       *int64       `json:"admit_per_second"`
	Waitlist             *bool        `json:"waitlist"`
	MaxQuantity          *int64       `json:"max_quantity"`
	HoldSeconds          *int64       `json:"hold_seconds"`
	ShippingFee          *int64       `json:"shipping_fee"`
	ShipCountries        []string     `json:"ship_countries"`
	Items                []ItemRules  `json:"items"`
}

// clearable is a time that null takes away.
type clearable struct{ given *domain.Time }

func (c *clearable) UnmarshalJSON(data []byte) error {
	c.given = new(domain.Time)
	return c.given.UnmarshalJSON(data)
}

// ItemRules price one variant. Stock can be given only when the sale is made.
type ItemRules struct {
	VariantID domain.ID `json:"variant_id"`
	Stock     *int64    `json:"stock"`
	domain.Price
}

// apply sets the rules other than the items, and checks the sale that results.
func (r Rules) apply(sale *domain.Sale) error {
	if sale.Mode == domain.Raffle && sale.Sealed && r.EndsAt != nil && *r.EndsAt != sale.EndsAt {
		return domain.Invalid("ends_at", "cannot move once a draw's entries have closed")
	}
	if sale.ID != 0 && !sale.Draft && r.Draft != nil && *r.Draft {
		return domain.Invalid("draft", "cannot be set on a sale that has been published: pause or archive it")
	}
	domain.Patch(&sale.StartsAt, r.StartsAt)
	domain.Patch(&sale.EndsAt, r.EndsAt)
	domain.Patch(&sale.TimeZone, r.TimeZone)
	domain.Patch(&sale.Draft, r.Draft)
	domain.Patch(&sale.Captcha, r.Captcha)
	domain.Patch(&sale.CodeRequired, r.CodeRequired)
	domain.Patch(&sale.RequireVerifiedEmail, r.RequireVerifiedEmail)
	domain.Patch(&sale.AccountsBefore, r.AccountsBefore.given)
	domain.Patch(&sale.AdmitPerSecond, r.AdmitPerSecond)
	domain.Patch(&sale.Waitlist, r.Waitlist)
	domain.Patch(&sale.MaxQuantity, r.MaxQuantity)
	domain.Patch(&sale.HoldSeconds, r.HoldSeconds)
	domain.Patch(&sale.ShippingFee, r.ShippingFee)
	if r.ShipCountries != nil {
		sale.ShipCountries = []string{}
	}
	for i, typed := range r.ShipCountries {
		country, err := domain.NormalCountry(fmt.Sprintf("ship_countries[%d]", i), typed)
		if err != nil {
			return err
		}
		if !slices.Contains(sale.ShipCountries, country) {
			sale.ShipCountries = append(sale.ShipCountries, country)
		}
	}
	switch {
	case sale.StartsAt == 0:
		return domain.Invalid("starts_at", "is required")
	case sale.EndsAt == 0:
		return domain.Invalid("ends_at", "is required")
	case sale.EndsAt <= sale.StartsAt:
		return domain.Invalid("ends_at", "must be after starts_at")
	case sale.Waitlist && sale.Mode == domain.Raffle:
		return domain.Invalid("waitlist", "must be false in a draw, whose units pass to the next in rank")
	case sale.Mode == domain.Queue && (sale.AdmitPerSecond < 1 || sale.AdmitPerSecond > maxAdmitPerSecond):
		return domain.Invalid("admit_per_second", "must be from 1 to %d", maxAdmitPerSecond)
	case sale.Mode != domain.Queue && sale.AdmitPerSecond != 0:
		return domain.Invalid("admit_per_second", "is only for the mode queue")
	}
	sale.TimeZone = cmp.Or(sale.TimeZone, "UTC")
	return cmp.Or(
		domain.CheckZone(&sale.TimeZone),
		domain.CheckRange("max_quantity", sale.MaxQuantity, 1, domain.MaxQuantity),
		domain.CheckRange("hold_seconds", sale.HoldSeconds, 1, domain.MaxHoldSeconds),
		domain.CheckRange("shipping_fee", sale.ShippingFee, 0, domain.MaxPrice),
	)
}

// Edit changes a sale's window, rules and prices. Orders keep the price at which
// they were made.
func (s *Service) Edit(ctx context.Context, id domain.ID, rules Rules) (*domain.Sale, error) {
	return s.change(ctx, id, func(tx *ledger.Tx) error {
		if err := cmp.Or(checkUnclosed(tx.Sale), rules.apply(tx.Sale)); err != nil {
			return err
		}
		for i, r := range rules.Items {
			item, err := tx.Sale.Item(r.VariantID)
			if err != nil {
				return domain.Invalid(itemField(i, "variant_id"), "must name a variant in this sale")
			}
			if r.Stock != nil {
				return domain.Invalid(itemField(i, "stock"), "cannot be set, as that would undo purchases: post a delta to stock-adjustments")
			}
			if item.Price, err = r.Amount(itemField(i, "")); err != nil {
				return err
			}
		}
		tx.Record(domain.EventSaleEdited, nil)
		return tx.UpdateSale(tx.Sale)
	})
}
