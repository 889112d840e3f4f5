package payment

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"seckill/domain"
)

// hear follows a report on the order's last payment, as a check does.
func hear(t *testing.T, m money, report Report, asked domain.Time) {
	if err := m.follow(m.order.Payments[len(m.order.Payments)-1], report, asked); err != nil {
		t.Error(err)
	}
	if err := m.settleStatus(); err != nil {
		t.Error(err)
	}
}

// books describes the order, its last payment and its refunds.
func books(m money) string {
	payment := m.order.Payments[len(m.order.Payments)-1]
	parts := []string{"order " + string(m.order.Status), "payment " + string(payment.Status)}
	if payment.Dispute != "" {
		parts = append(parts, "dispute "+string(payment.Dispute))
	}
	for _, refund := range m.order.Refunds {
		parts = append(parts, fmt.Sprintf("%d %s for %s", refund.Amount, refund.Status, refund.Reason))
	}
	return strings.Join(parts, ", ")
}

func paidWith(refunds ...domain.Refund) Report {
	return Report{Status: domain.PaymentPaid, Amount: total, Currency: "USD", Refunds: refunds}
}

func disputed(statuses ...domain.DisputeStatus) Report {
	report := paidWith()
	for i, status := range statuses {
		report.Disputes = append(report.Disputes, domain.Dispute{Reference: fmt.Sprint("dispute ", i), Amount: total, Status: status})
	}
	return report
}

func refundOf(amount int64, status domain.RefundStatus) domain.Refund {
	return domain.Refund{Reference: fmt.Sprint("refund of ", amount), Amount: amount, Status: status}
}

func TestRecordsMoveOnlyForwardToMatchReports(t *testing.T) {
	const pending, succeeded, failed = domain.RefundPending, domain.RefundSucceeded, domain.RefundFailed
	open, closed, paid := Report{Status: domain.PaymentOpen}, Report{Status: domain.PaymentClosed}, paidWith()
	ended := func(status domain.OrderStatus, unitsLeft int64) func(money) {
		return func(m money) {
			if err := m.tx.Move(m.order, status, nil); err != nil {
				t.Error(err)
			}
			m.tx.Sale.Items[0].Stock = unitsLeft
		}
	}
	paidBefore := func(m money) {
		hear(t, m, paid, m.tx.Now)
		m.newPayment("card")
	}
	play := newRig(t)
	for name, c := range map[string]struct {
		before  func(money)
		reports []Report
		want    string
	}{
		"an open page":                  {nil, []Report{open}, "order held, payment open"},
		"an old report after a closing": {nil, []Report{closed, open}, "order held, payment closed"},
		"money after a closing":         {nil, []Report{closed, paid}, "order paid, payment paid"},
		"old reports after the money":   {nil, []Report{paid, closed, open, paid}, "order paid, payment paid"},

		"too little money":           {nil, []Report{{Status: domain.PaymentPaid, Amount: 99, Currency: "USD"}}, "order held, payment paid, 99 pending for wrong_amount"},
		"another currency":           {nil, []Report{{Status: domain.PaymentPaid, Amount: total, Currency: "EUR"}}, "order held, payment paid, 100 pending for wrong_amount"},
		"a second payment":           {paidBefore, []Report{paid}, "order paid, payment paid, 100 pending for duplicate_payment"},
		"late money for a free unit": {ended(domain.OrderExpired, 1), []Report{paid}, "order paid, payment paid"},
		"late money for a sold unit": {ended(domain.OrderExpired, 0), []Report{paid}, "order refund_due, payment paid, 100 pending for late_payment"},
		"money after cancelling":     {ended(domain.OrderCancelled, 1), []Report{paid}, "order refund_due, payment paid, 100 pending for late_payment"},

		"a part refunded at the provider": {nil, []Report{paidWith(refundOf(30, succeeded))}, "order paid, payment paid, 30 succeeded for provider"},
		"a whole refund on its way":       {nil, []Report{paidWith(refundOf(total, pending))}, "order refund_due, payment paid, 100 pending for provider"},
		"an old report after a refund": {
			nil, []Report{paidWith(refundOf(total, succeeded)), paidWith(refundOf(total, pending))}, "order refunded, payment paid, 100 succeeded for provider",
		},
		"a refund that the bank returns": {
			nil, []Report{paidWith(refundOf(total, succeeded)), paidWith(refundOf(total, failed)), paidWith(refundOf(total, succeeded))},
			"order refund_due, payment paid, 100 failed for provider",
		},
		"a failed refund that the shop never knew": {nil, []Report{paidWith(refundOf(total, failed))}, "order paid, payment paid"},
		"a refund at the provider that covers a part of what is owed": {
			ended(domain.OrderCancelled, 1), []Report{paid, paidWith(refundOf(30, succeeded))},
			"order refund_due, payment paid, 100 replaced for late_payment, 30 succeeded for provider, 70 pending for late_payment",
		},
		"a refund at the provider that covers all that is owed": {
			ended(domain.OrderCancelled, 1), []Report{paid, paidWith(refundOf(total, succeeded))},
			"order refunded, payment paid, 100 replaced for late_payment, 100 succeeded for provider",
		},

		"a dispute that is won after it was lost": {nil, []Report{disputed(domain.DisputeLost), disputed(domain.DisputeWon)}, "order paid, payment paid, dispute won"},
		"the worse of two disputes":               {nil, []Report{disputed(domain.DisputeWon, domain.DisputeOpen)}, "order paid, payment paid, dispute open"},
	} {
		play(func(m money) {
			m.newPayment("card")
			if c.before != nil {
				c.before(m)
			}
			for i, report := range c.reports {
				hear(t, m, report, m.tx.Now+domain.Time(i))
			}
			if got := books(m); got != c.want {
				t.Errorf("%s gives %q, want %q", name, got, c.want)
			}
		})
	}
}

func TestAnOlderWordOnADisputeIsIgnored(t *testing.T) {
	newRig(t)(func(m money) {
		payment := m.newPayment("card")
		hear(t, m, disputed(domain.DisputeLost), m.tx.Now)
		hear(t, m, disputed(domain.DisputeOpen), m.tx.Now-1)
		if payment.Dispute != domain.DisputeLost {
			t.Errorf("the dispute is %s, want lost", payment.Dispute)
		}
	})
}

// history returns the reports that a provider would give over a payment's life, oldest first.
func history(random *rand.Rand) []Report {
	reports := []Report{{Status: domain.PaymentOpen}, {Status: domain.PaymentClosed}}
	amounts := []int64{20, 30, 50}
	stages := []domain.RefundStatus{domain.RefundPending, domain.RefundSucceeded, domain.RefundFailed}
	reached := make([]int, len(amounts))
	for range 1 + random.IntN(8) {
		report := disputed([]domain.DisputeStatus{domain.DisputeOpen, domain.DisputeWon, domain.DisputeLost}[random.IntN(3)])
		reached[random.IntN(len(amounts))]++
		for i, amount := range amounts {
			if reached[i] > 0 {
				report.Refunds = append(report.Refunds, refundOf(amount, stages[min(reached[i], len(stages))-1]))
			}
		}
		reports = append(reports, report)
	}
	return reports
}

func TestOneFreshReportPutsRightWhateverCameBefore(t *testing.T) {
	play := newRig(t)
	for seed := range uint64(100) {
		play(func(m money) {
			random, payment := rand.New(rand.NewPCG(seed, 0)), m.newPayment("card")
			reports := history(random)
			// Reports are lost, repeated and overtaken.
			for range 2 * len(reports) {
				i := random.IntN(len(reports))
				hear(t, m, reports[i], m.tx.Now+domain.Time(i))
				events := m.tx.Sale.LastEvent
				hear(t, m, reports[i], m.tx.Now+domain.Time(i))
				if m.tx.Sale.LastEvent != events || m.unrefunded(payment) < 0 {
					t.Errorf("seed %d: a repeat made %d events, and left %s", seed, m.tx.Sale.LastEvent-events, books(m))
				}
			}
			truth := reports[len(reports)-1]
			hear(t, m, truth, m.tx.Now+domain.Time(len(reports)))

			isUnmatched := func(reported domain.Refund) bool {
				stored := find(m.order.Refunds, func(r *domain.Refund) bool { return r.Reference == reported.Reference })
				if stored == nil {
					return reported.Status != domain.RefundFailed
				}
				return stored.Status != reported.Status
			}
			if !payment.Applied || payment.Dispute != truth.Disputes[0].Status || slices.ContainsFunc(truth.Refunds, isUnmatched) {
				t.Errorf("seed %d: the shop has %s, and the provider %+v", seed, books(m), truth)
			}
		})
	}
}

func TestAPaymentIsCheckedLessOftenAsItAges(t *testing.T) {
	const day, never = 24 * time.Hour, 0
	open := Report{Status: domain.PaymentOpen}
	for name, c := range map[string]struct {
		report Report
		// age is the payment's, and refundAge that of its last refund, if it has one.
		age, refundAge, want time.Duration
	}{
		"a new page":               {open, 0, 0, 2 * time.Second},
		"an older page":            {open, time.Minute, 0, 30 * time.Second},
		"a forgotten page":         {open, day, 0, time.Minute},
		"a closed page":            {Report{Status: domain.PaymentClosed}, 0, 0, never},
		"a final report":           {Report{Status: domain.PaymentPaid, Final: true}, 0, 0, never},
		"money":                    {paidWith(), 100 * day, 0, 50 * day},
		"money too old to dispute": {paidWith(), 181 * day, 0, never},
		"a new refund of it":       {paidWith(refundOf(1, domain.RefundPending)), 181 * day, time.Minute, 30 * time.Second},
		"a slow refund":            {paidWith(refundOf(1, domain.RefundPending)), 400 * day, 200 * day, time.Hour},
		"a dispute that drags on":  {disputed(domain.DisputeOpen), 200 * day, 0, day},
		"an old, decided dispute":  {disputed(domain.DisputeLost), 200 * day, 0, never},
	} {
		const now domain.Time = 1_800_000_000_000
		var refunds []*domain.Refund
		if c.refundAge > 0 {
			refunds = append(refunds, &domain.Refund{CreatedAt: now.Add(-c.refundAge)})
		}
		var want domain.Time
		if c.want != never {
			want = now.Add(c.want)
		}
		if got := c.report.nextCheck(now, &domain.Payment{CreatedAt: now.Add(-c.age)}, refunds); got != want {
			t.Errorf("%s is next checked at %d, want %d", name, got, want)
		}
	}
}
