package domain

import "slices"

// PaymentMethod names a way to pay.
type PaymentMethod string

// ExternalMethod is payment at the merchant's own checkout.
const ExternalMethod PaymentMethod = "external"

// PaymentTerms are what a provider declares about itself.
type PaymentTerms struct {
	Method PaymentMethod `json:"method"`
	// Label is its name for shoppers, in English.
	Label string `json:"label"`
	// Manual says that the method has no API, as with a bank transfer. Staff record its payments.
	Manual bool `json:"manual"`
	// HandsOff says that the shopper takes the hold to another checkout, which asks for the address itself, and
	// tells the shop of its payments and refunds.
	HandsOff bool `json:"-"`
	// NeedsAddress says that an order must have its address first. Under works it out.
	NeedsAddress bool `json:"needs_address"`
	// Awaited says that a hold may expire only once the provider has closed its payment page.
	Awaited bool `json:"-"`
	// StaffOnly keeps it from shoppers.
	StaffOnly bool `json:"-"`
	// HoldSeconds, if set, is how long the shopper has once the payment has started.
	HoldSeconds int64 `json:"hold_seconds"`
	// It takes totals from Minimum to Maximum that are a multiple of Step. Each is 0 for no limit.
	Minimum int64 `json:"minimum"`
	Maximum int64 `json:"-"`
	Step    int64 `json:"-"`
}

// PretendTerms describe the test payment, which moves no money.
func PretendTerms() PaymentTerms { return PaymentTerms{Method: "test", Label: "Test payment"} }

// Under returns the terms as they stand in a sale. A rule about addresses can bind only those that the shop has seen.
func (t PaymentTerms) Under(rules *Rules) PaymentTerms {
	t.NeedsAddress = !t.HandsOff || rules.OnePerAddress || len(rules.ShipCountries) > 0
	return t
}

// IsRecorded reports whether the shop has nobody to ask, and so must be told of the method's payments and refunds.
func (t PaymentTerms) IsRecorded() bool { return t.Manual || t.HandsOff }

// CheckTotal says why the method would refuse a total, or returns nil.
func (t PaymentTerms) CheckTotal(shop Shop, total int64) error {
	switch {
	case total < t.Minimum:
		return Refuse(InvalidState, "total_below_minimum", "{method} takes no less than {amount}.", t.Label, shop.Money(t.Minimum))
	case t.Maximum > 0 && total > t.Maximum:
		return Refuse(InvalidState, "total_above_maximum", "{method} takes no more than {amount}.", t.Label, shop.Money(t.Maximum))
	case t.Step > 0 && total%t.Step != 0:
		return Refuse(InvalidState, "total_not_multiple", "{method} takes only multiples of {amount}.", t.Label, shop.Money(t.Step))
	}
	return nil
}

// MethodsFor lists the shop's ways to pay that a sale offers. Unless staff have chosen,
// it leaves out one that would lengthen the hold, as long as another remains: otherwise
// one press could keep a unit from the crowd for days.
// A rehearsal takes the test payment, and never real money.
func (s Shop) MethodsFor(rules *Rules) []PaymentTerms {
	if rules.Rehearsal {
		return []PaymentTerms{PretendTerms().Under(rules)}
	}
	offered := []PaymentTerms{}
	for _, terms := range s.Methods {
		if slices.Contains(rules.ChosenMethods, terms.Method) || len(rules.ChosenMethods) == 0 && terms.HoldSeconds <= rules.HoldSeconds {
			offered = append(offered, terms.Under(rules))
		}
	}
	if len(offered) == 0 && len(rules.ChosenMethods) == 0 {
		return append(offered, s.Methods...)
	}
	return offered
}

// MethodNames lists the names of ways to pay.
func MethodNames(methods []PaymentTerms) []PaymentMethod {
	names := make([]PaymentMethod, len(methods))
	for i, terms := range methods {
		names[i] = terms.Method
	}
	return names
}
