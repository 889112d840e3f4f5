package faults

import (
	"net/http"
	"slices"

	"seckill/internal/testkit"
)

// wrongOrder opens the breach that a 201 without its order gives.
const wrongOrder = "a 201 does not match the orders"

// check sets what the shoppers were told beside what the shop has stored.
func (r *run) check() {
	var answers testkit.Answers
	bought := 0
	for _, s := range r.shoppers {
		answers = append(answers, s.answers...)
		bought += r.checkShopper(s)
	}
	if tally := answers.Tally(); r.fault.shows != "" && tally[r.fault.shows] == 0 {
		r.breach("no shopper met %q: the answers were %v", r.fault.shows, tally)
	}
	if i := slices.IndexFunc(answers, func(a *testkit.Answer) bool { return a.Status == http.StatusInternalServerError }); i >= 0 {
		r.breach("the fault was taken for a bug: %s", answers[i])
	}

	orders := r.Orders(r.sale)
	if r.orders = len(orders); r.orders != bought {
		r.breach("the sale has %d orders, and its shoppers have %d", r.orders, bought)
	}
	r.checkStock(orders)
	if _, err := r.Try("audit"); err != nil {
		r.breach("%v", err)
	}
}

// checkShopper returns the number of the shopper's orders.
func (r *run) checkShopper(s *shopper) int {
	stored := testkit.ReadAll[testkit.Order](s.client, "/orders?sale_id="+r.sale.ID)
	switch last := s.last(); last.Outcome() {
	case testkit.Created:
		told := last.Order()
		if len(stored) != 1 || stored[0].ID != told.ID || stored[0].Status != "held" || stored[0].VariantID != r.sale.Items[s.item].VariantID {
			r.breach("%s: %s was told of %s, and has %+v", wrongOrder, s.key, told.ID, stored)
		}
	case "sold_out":
		if len(stored) != 0 {
			r.breach("%s was refused, and has %+v", s.key, stored)
		}
	default:
		r.breach("%s got neither an order nor sold_out: %s", s.key, last)
	}
	return len(stored)
}

// checkStock expects every unit to be sold once, as each item had more takers than units.
func (r *run) checkStock(orders []testkit.Order) {
	sold := map[string]int{}
	for _, order := range orders {
		sold[order.VariantID] += order.Quantity
	}
	for i, item := range r.sale.Items {
		if sold[item.VariantID] != item.Stock {
			r.breach("item %d sold %d of its %d units", i, sold[item.VariantID], item.Stock)
		}
	}
	if left := r.Left(r.sale); left != 0 {
		r.breach("%d units are left", left)
	}
}
