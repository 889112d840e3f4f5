package tests

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"seckill/internal/testkit"
)

// awaitDisputes delivers the waiting webhooks, and waits for disputes with these amounts and statuses.
func (s stripeShop) awaitDisputes(b bill, want ...string) {
	s.t.Helper()
	s.deliver(s.stripe.TakeEvents()...)
	testkit.Eventually(s.t, fmt.Sprintf("the disputes are %q", want), func() bool {
		var got []string
		for _, dispute := range s.standing(b).Disputes {
			got = append(got, fmt.Sprint(dispute.Amount, " ", dispute.Status))
		}
		return slices.Equal(got, want)
	})
}

func TestStripeDisputesEachHaveAStateAndALostOneIsNotPaid(t *testing.T) {
	t.Parallel()
	type report struct {
		Paid        int
		ChargedBack int `json:"charged_back"`
	}
	eachWithStripe(t, func(t *testing.T, shop stripeShop) {
		b := shop.paidBill()
		money := func() report {
			return testkit.Read[struct{ Test report }](shop.Admin.Get("/admin/sales/" + b.SaleID + "/report")).Test
		}

		shop.stripe.Dispute(b.session, "warning_closed")
		shop.awaitDisputes(b, "1999 won")
		shop.stripe.DisputeAgain(b.session, "needs_response", 1500)
		shop.awaitDisputes(b, "1999 won", "1500 open")
		testkit.Equal(t, "the report while it is open", money(), report{Paid: 1999})
		shop.stripe.Dispute(b.session, "lost")
		shop.awaitDisputes(b, "1999 won", "1500 lost")

		for i, dispute := range shop.standing(b).Disputes {
			testkit.Equal(t, "reference", dispute.Reference, shop.atStripe(b).Disputes[i].ID)
		}
		testkit.Equal(t, "the payment's dispute", shop.Order(b.Order).Payments[0].Dispute, "lost")
		testkit.Equal(t, "the report", money(), report{Paid: 499, ChargedBack: 1500})
		wantText(t, shop.Run("audit"), "exception:", "dispute is lost")
		refused := shop.Admin.Post(b.AdminPath()+"/ship", JSON{"carrier": "Post", "tracking_number": "1"}).Refused("invalid_state")
		wantText(t, refused.Problem.Detail, "ship_anyway")
		shop.Admin.Post(b.AdminPath()+"/ship", JSON{"carrier": "Post", "tracking_number": "1", "ship_anyway": true}).Want(http.StatusOK)
	})
}

func TestStripeListsAreReadToTheirLastPage(t *testing.T) {
	t.Parallel()
	const many = 101
	shop := startStripeShop(t, testkit.Embedded)
	b := shop.paidBill()

	for range many {
		shop.stripe.RefundInDashboard(b.session, 1)
		shop.stripe.DisputeAgain(b.session, "won", 1)
	}

	shop.deliver(shop.stripe.TakeEvents()[0])
	shop.settle(b, "paid", slices.Repeat([]string{"1 provider succeeded"}, many)...)
	shop.awaitDisputes(b, slices.Repeat([]string{"1 won"}, many)...)
}
