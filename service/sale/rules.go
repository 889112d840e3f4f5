package sale

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"seckill/domain"
)

// Rules are what staff may set on a sale. Those left nil keep their values.
type Rules struct {
	Title                *string      `json:"title"`
	Notice               *string      `json:"notice"`
	ProductID            *domain.ID   `json:"product_id"`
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
	MaxOrders            *int64       `json:"max_orders"`
	HoldSeconds          *int64       `json:"hold_seconds"`
	ShippingFee          *int64       `json:"shipping_fee"`
	OnePerAddress        *bool        `json:"one_per_address"`
	ShipCountries        []string     `json:"ship_countries"`
	// PaymentMethods, if empty, brings back the default.
	PaymentMethods []domain.PaymentMethod `json:"payment_methods"`
	Items          []ItemRules            `json:"items"`
}

// clearable is a time that tells JSON's null, which clears it, from an absent field, which leaves it as it is.
type clearable struct{ given *domain.Time }

func (c *clearable) UnmarshalJSON(data []byte) error {
	c.given = new(domain.Time)
	return c.given.UnmarshalJSON(data)
}

func (c clearable) MarshalJSON() ([]byte, error) { return json.Marshal(c.given) }

// ItemRules price one variant. Stock can be given only when the variant enters the sale.
type ItemRules struct {
	VariantID domain.ID `json:"variant_id"`
	Stock     *int64    `json:"stock"`
	domain.Price
}

// apply sets the rules other than the items and the lead, and checks the sale that results.
func (r Rules) apply(sale *domain.Sale) error {
	if sale.EntriesClosed && r.EndsAt != nil && *r.EndsAt != sale.EndsAt {
		return domain.Invalid("ends_at", "draw_end_fixed", "cannot move once a draw's entries have closed")
	}
	if sale.ID != 0 && !sale.Draft && r.Draft != nil && *r.Draft {
		return domain.Invalid("draft", "already_published", "cannot be set on a sale that has been published: pause or archive it")
	}
	domain.Patch(&sale.Title, r.Title)
	domain.Patch(&sale.Notice, r.Notice)
	domain.Patch(&sale.StartsAt, r.StartsAt)
	domain.Patch(&sale.EndsAt, r.EndsAt)
	domain.Patch(&sale.TimeZone, r.TimeZone)
	domain.Patch(&sale.Draft, r.Draft)
	r.applyGates(&sale.Rules)
	domain.Patch(&sale.AdmitPerSecond, r.AdmitPerSecond)
	domain.Patch(&sale.Waitlist, r.Waitlist)
	domain.Patch(&sale.MaxQuantity, r.MaxQuantity)
	domain.Patch(&sale.MaxOrders, r.MaxOrders)
	domain.Patch(&sale.HoldSeconds, r.HoldSeconds)
	domain.Patch(&sale.ShippingFee, r.ShippingFee)
	domain.Patch(&sale.OnePerAddress, r.OnePerAddress)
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
	return sale.Check()
}

func (r Rules) applyGates(rules *domain.Rules) {
	domain.Patch(&rules.Captcha, r.Captcha)
	domain.Patch(&rules.CodeRequired, r.CodeRequired)
	domain.Patch(&rules.RequireVerifiedEmail, r.RequireVerifiedEmail)
	domain.Patch(&rules.AccountsBefore, r.AccountsBefore.given)
}

// checkPublishing refuses to publish a draft that would be over before any shopper saw it.
func (r Rules) checkPublishing(sale *domain.Sale, now domain.Time) error {
	publishes := sale.Draft && r.Draft != nil && !*r.Draft
	if publishes && *cmp.Or(r.EndsAt, &sale.EndsAt) <= now {
		return domain.Invalid("ends_at", "draft_end_passed", "has passed: give the draft a later end to publish it")
	}
	return nil
}

// applyLead sets the lead product, if the rules name one, of a sale that has its items.
func (r Rules) applyLead(sale *domain.Sale) error {
	domain.Patch(&sale.ProductID, r.ProductID)
	if !slices.ContainsFunc(sale.Items, func(item *domain.Item) bool { return item.ProductID == sale.ProductID }) {
		return domain.Invalid("product_id", "lead_not_in_sale", "must name the product of one of the sale's items")
	}
	return nil
}

// applyPrices reprices the items that the rules name.
func (r Rules) applyPrices(sale *domain.Sale) error {
	for i, given := range r.Items {
		item, err := sale.Item(given.VariantID)
		if err != nil {
			return domain.Invalid(itemField(i, "variant_id"), "variant_not_in_sale", "must name a variant in this sale")
		}
		if given.Stock != nil {
			return domain.Invalid(itemField(i, "stock"), "stock_not_settable",
				"cannot be set, as that would undo purchases: post a delta to stock-adjustments")
		}
		if item.Price, err = given.Amount(itemField(i, "")); err != nil {
			return err
		}
	}
	return nil
}
