package faults

import (
	"net/http"
	"slices"
	"strings"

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
	// A reply that the provider lost says nothing about the fault.
	outcomes := slices.DeleteFunc(slices.Clone(answers), func(a *testkit.Answer) bool { return strings.Contains(a.Problem.Detail, "Stripe") }).Tally()
	if len(r.shows) > 0 && !slices.ContainsFunc(r.shows, func(outcome string) bool { return outcomes[outcome] > 0 }) {
		r.breach("no shopper met any of %q: the answers were %v", r.shows, outcomes)
	}
	if i := slices.IndexFunc(answers, isBug); i >= 0 {
		r.breach("the fault was taken for a bug: %s", answers[i])
	}

	orders := r.Orders(r.sale)
	if r.orders = len(orders); r.orders != bought {
		r.breach("the sale has %d orders, and its shoppers have %d", r.orders, bought)
	}
	r.checkRoom()
	r.checkStock(orders)
	r.checkMoney(orders)
	if _, err := r.Try("audit"); err != nil {
		r.breach("%v", err)
	}
}

// checkShopper returns the number of the shopper's orders.
func (r *run) checkShopper(s *shopper) int {
	stored := testkit.ReadAll[testkit.Order](s.client, "/orders?sale_id="+r.sale.ID)
	switch {
	case len(s.taken) > 0:
		if len(stored) == 1 && stored[0].ID == s.order().ID {
			r.checkJourney(s, stored[0])
			r.checkTimeline(s, stored[0])
		} else {
			r.breach("%s: %s was told of %s, and has %+v", wrongOrder, s.key, s.order().ID, stored)
		}
	case s.last().Outcome() != "sold_out":
		r.breach("%s got neither an order nor sold_out: %s", s.key, s.last())
	case len(stored) != 0:
		r.breach("%s was refused, and has %+v", s.key, stored)
	}
	return len(stored)
}

// checkJourney expects a winner to have finished the journey, and the order to
// bear out all that was said on the way.
func (r *run) checkJourney(s *shopper, stored testkit.Order) {
	if s.turnedAway {
		r.breach("the page of %s was closed during its hold", s.key)
	}
	for _, taken := range s.taken {
		if !taken.isStored(s, taken.answer, stored) {
			r.breach("%s was told of %s, and has %+v: %s", s.key, taken.name, stored, taken.answer)
		}
	}
	if done := len(s.taken); done < len(s.journey) {
		r.breach("%s did not get through %s: %s", s.key, s.journey[done].name, s.last())
	} else if want := s.journey[done-1].status; stored.Status != want {
		r.breach("the order of %s is %s, and should be %s", s.key, stored.Status, want)
	}
}

// checkTimeline expects an event for each step that was taken, and none of another step.
// So an order that was paid in time has never expired, not even to get its unit back.
func (r *run) checkTimeline(s *shopper, stored testkit.Order) {
	timeline := r.Timeline(stored)
	counts := map[string]int{}
	for _, event := range timeline {
		counts[event]++
	}
	least, most := map[string]int{}, map[string]int{}
	for _, taken := range s.taken {
		least[taken.event]++
		most[taken.event]++
		if taken.repeats {
			most[taken.event] += taken.tries - 1
		}
	}
	events := map[string]bool{purchase.event: true}
	for _, step := range targets {
		events[step.event] = true
	}
	for event := range events {
		if n := counts[event]; n < least[event] || n > most[event] {
			r.breach("the order of %s has %s %d times: %v", s.key, event, n, timeline)
		}
	}
	r.confirming += counts["order.confirming"]
}

// checkStock expects every unit to be in one live order, as each item had more takers than units.
func (r *run) checkStock(orders []testkit.Order) {
	sold := map[string]int{}
	for _, order := range orders {
		if keepsItsUnit(order.Status) {
			sold[order.VariantID] += order.Quantity
		}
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

func isBug(a *testkit.Answer) bool { return a.Status == http.StatusInternalServerError }
