package sale

import (
	"fmt"
	"slices"

	"seckill/domain"
)

// applyMethods sets a sale's payment methods. If the rules change a price, the shipping fee, the hold or the
// methods, it also refuses a total that none of the sale's methods would accept.
func (s *Service) applyMethods(rules Rules, sale *domain.Sale) error {
	if rules.PaymentMethods != nil {
		known := append(domain.MethodNames(s.shop.Methods), sale.ChosenMethods...)
		for i, method := range rules.PaymentMethods {
			if !slices.Contains(known, method) {
				return domain.Invalid(fmt.Sprintf("payment_methods[%d]", i), "method_not_set_up",
					"must be a way to pay that the shop has set up, not {given:.40q}", method)
			}
		}
		sale.ChosenMethods = append([]domain.PaymentMethod{}, slices.Compact(slices.Sorted(slices.Values(rules.PaymentMethods)))...)
	}
	if rules.PaymentMethods == nil && rules.Items == nil && rules.ShippingFee == nil && rules.HoldSeconds == nil {
		return nil
	}
	for _, item := range sale.Items {
		field := "items"
		if i := slices.IndexFunc(rules.Items, func(r ItemRules) bool { return r.VariantID == item.VariantID }); i >= 0 {
			field = itemField(i, "price")
		}
		if err := s.checkPayable(sale, item, field); err != nil {
			return err
		}
	}
	return nil
}

// checkPayable refuses an item whose total none of the sale's methods would accept.
func (s *Service) checkPayable(sale *domain.Sale, item *domain.Item, field string) error {
	methods, total := s.shop.MethodsFor(&sale.Rules), item.Price+sale.ShippingFee
	takes := func(terms domain.PaymentTerms) bool { return terms.CheckTotal(s.shop, total) == nil }
	if total == 0 || len(methods) == 0 || slices.ContainsFunc(methods, takes) {
		return nil
	}
	return domain.Refuse(domain.InvalidRequest, "total_not_payable",
		"{field} and the shipping fee come to {total}, which none of the sale's ways to pay would take. {cause}",
		field, s.shop.Money(total), methods[0].CheckTotal(s.shop, total)).About(field)
}
