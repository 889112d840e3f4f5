package sale

import (
	"slices"

	"seckill/domain"
)

func (e Edit) checkExpected(s *domain.Sale) error {
	was := e.Expected
	if was == nil {
		return nil
	}
	return domain.Conflicts{
		"title":                  domain.Conflict(s.Title, was.Title, e.Title),
		"notice":                 domain.Conflict(s.Notice, was.Notice, e.Notice),
		"product_id":             domain.Conflict(s.ProductID, was.ProductID, e.ProductID),
		"max_orders":             domain.Conflict(s.MaxOrders, was.MaxOrders, e.MaxOrders),
		"starts_at":              domain.Conflict(s.StartsAt, was.StartsAt, e.StartsAt),
		"ends_at":                domain.Conflict(s.EndsAt, was.EndsAt, e.EndsAt),
		"time_zone":              domain.Conflict(s.TimeZone, was.TimeZone, e.TimeZone),
		"draft":                  domain.Conflict(s.Draft, was.Draft, e.Draft),
		"captcha":                domain.Conflict(s.Captcha, was.Captcha, e.Captcha),
		"code_required":          domain.Conflict(s.CodeRequired, was.CodeRequired, e.CodeRequired),
		"require_verified_email": domain.Conflict(s.RequireVerifiedEmail, was.RequireVerifiedEmail, e.RequireVerifiedEmail),
		"accounts_before":        domain.Conflict(s.AccountsBefore, was.AccountsBefore.given, e.AccountsBefore.given),
		"admit_per_second":       domain.Conflict(s.AdmitPerSecond, was.AdmitPerSecond, e.AdmitPerSecond),
		"waitlist":               domain.Conflict(s.Waitlist, was.Waitlist, e.Waitlist),
		"max_quantity":           domain.Conflict(s.MaxQuantity, was.MaxQuantity, e.MaxQuantity),
		"hold_seconds":           domain.Conflict(s.HoldSeconds, was.HoldSeconds, e.HoldSeconds),
		"shipping_fee":           domain.Conflict(s.ShippingFee, was.ShippingFee, e.ShippingFee),
		"one_per_address":        domain.Conflict(s.OnePerAddress, was.OnePerAddress, e.OnePerAddress),
		"ship_countries":         domain.ListConflict(s.ShipCountries, was.ShipCountries, e.ShipCountries),
		"payment_methods":        domain.ListConflict(s.ChosenMethods, was.PaymentMethods, e.PaymentMethods),
		"items": slices.ContainsFunc(s.Items, func(item *domain.Item) bool {
			return domain.Conflict(item.Price, was.priceOf(item), e.priceOf(item))
		}),
	}.Check()
}

// priceOf returns the price that the rules give an item, or nil.
func (r Rules) priceOf(item *domain.Item) *int64 {
	for _, given := range r.Items {
		if given.VariantID == item.VariantID || given.VariantID == 0 {
			return given.Stated()
		}
	}
	return nil
}
