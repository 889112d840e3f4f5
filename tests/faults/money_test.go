package faults

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

// awaitMoney waits until the shop has no open payment and owes no refund in the sale.
func (r *run) awaitMoney() {
	ctx, cancel := context.WithTimeout(r.ctx, settleWithin)
	defer cancel()
	isUnsettled := func(order testkit.Order) bool {
		return !owesNothing(order) || slices.ContainsFunc(order.Payments, func(p testkit.Payment) bool { return p.Status == "open" })
	}
	for slices.ContainsFunc(r.Orders(r.sale), isUnsettled) {
		if !pause(ctx, lookEvery) {
			r.breach("the money did not settle within %s", settleWithin)
			return
		}
	}
}

// checkMoney sets the shop's records of a sale beside the provider's books.
func (r *run) checkMoney(orders []testkit.Order) {
	pages := r.pagesByOrder()
	var want report
	for _, order := range orders {
		r.checkCharges(order, pages[order.ID])
		for _, page := range pages[order.ID] {
			r.checkPage(order, page)
			if page.Paid {
				r.charges++
				r.refunds += len(page.Refunds)
				want.Paid += page.Amount
				want.Refunded += page.Amount - page.Kept()
			}
		}
		delete(pages, order.ID)
		for _, payment := range order.Payments {
			if payment.Method != card && payment.Status == "paid" {
				r.transfers++
				want.Paid += order.Total
			}
		}
	}
	for id := range pages {
		r.breach("the provider has a page for %s, and the shop has no such order", id)
	}
	// The shoppers are test shoppers.
	if got := testkit.Read[struct{ Test report }](r.Admin.Get(r.sale.AdminPath() + "/report")).Test; got != want {
		r.breach("the sale's report says %+v, and the books say %+v", got, want)
	}
}

// report is the money in a sale's report.
type report struct {
	Paid, Refunded int
	RefundDue      int `json:"refund_due"`
	ChargedBack    int `json:"charged_back"`
}

// pagesByOrder reads the sale's part of the provider's books.
func (r *run) pagesByOrder() map[string][]fakestripe.Session {
	pages := map[string][]fakestripe.Session{}
	for _, page := range r.provider.Books() {
		if order := page.Form.Get("client_reference_id"); strings.HasPrefix(order, "S"+r.sale.ID+"N") {
			pages[order] = append(pages[order], page)
		}
	}
	return pages
}

// checkCharges expects an order's charges, and their refunds, to be the same on both sides, one for one.
func (r *run) checkCharges(order testkit.Order, pages []fakestripe.Session) {
	const charge, refund = "charge %s: %d %s", "refund %s of %s: %d %s"
	var theirs, ours []string
	for _, page := range pages {
		if page.Paid {
			theirs = append(theirs, fmt.Sprintf(charge, page.Intent, page.Amount, strings.ToUpper(page.Currency)))
		}
		for _, sent := range page.Refunds {
			theirs = append(theirs, fmt.Sprintf(refund, sent.ID, page.Intent, sent.Amount, sent.Status))
		}
	}
	references := map[string]string{}
	for _, payment := range order.Payments {
		references[payment.ID] = payment.Reference
		if payment.Method == card && payment.Status == "paid" {
			ours = append(ours, fmt.Sprintf(charge, payment.Reference, payment.Amount, payment.Currency))
		}
	}
	for _, owed := range order.Refunds {
		ours = append(ours, fmt.Sprintf(refund, owed.Reference, references[owed.PaymentID], owed.Amount, owed.Status))
	}
	slices.Sort(theirs)
	slices.Sort(ours)
	if !slices.Equal(theirs, ours) {
		r.breach("the books differ for %s: the provider has %q, and the shop has %q", order.ID, theirs, ours)
	}
}

// checkPage expects a page to be closed, as no shopper stops at one, and the
// merchant to have kept its money only in return for a unit.
func (r *run) checkPage(order testkit.Order, page fakestripe.Session) {
	switch {
	case page.Status == "open":
		r.breach("a page can still take money for %s, which is %s", order.ID, order.Status)
	case page.Amount != order.Total:
		r.breach("a page asked %d for %s, whose total is %d", page.Amount, order.ID, order.Total)
	case page.Kept() > 0 && order.Status != "paid":
		r.breach("the merchant has kept %d for %s, which is %s", page.Kept(), order.ID, order.Status)
	}
}
