package domain

import "testing"

func TestAWaivedTotalCanStillBePaid(t *testing.T) {
	const fee = 400
	card, bank := PaymentTerms{Method: "card", Minimum: 50}, PaymentTerms{Method: "bank"}
	for name, c := range map[string]struct {
		methods        []PaymentTerms
		subtotal, want int64
	}{
		"above the minimum":              {[]PaymentTerms{card}, 100, 100},
		"below the minimum":              {[]PaymentTerms{card}, 30, 50},
		"below one method's minimum":     {[]PaymentTerms{card, bank}, 30, 30},
		"free":                           {[]PaymentTerms{card}, 0, 0},
		"only staff record payments":     {nil, 30, 30},
		"no multiple of a method's step": {[]PaymentTerms{{Method: "card", Step: 10}}, 35, 35 + fee},
	} {
		home := &Address{Name: "Ann", Line1: "1 High Street"}
		paid := &OrderView{Order: &Order{ID: 1, Status: OrderPaid}, Address: home}
		order := &OrderView{Order: &Order{ID: 2, Status: OrderHeld, Subtotal: c.subtotal, Total: c.subtotal + fee}, Address: home}
		order.Reprice([]*OrderView{paid}, Shop{Methods: c.methods}, &Rules{})
		if order.Total != c.want || order.Shipping+order.ShippingWaived != fee {
			t.Errorf("%s: the total is %d with %d waived, want %d", name, order.Total, order.ShippingWaived, c.want)
		}
	}
}
