package tests

import (
	"errors"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestTheAuditIsRightWhileASaleRuns(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shoppers := shop.Shoppers(20)
		audited := make(chan error, 1)
		go func() {
			var err error
			for range 5 {
				_, breach := shop.Try("audit")
				err = errors.Join(err, breach)
			}
			audited <- err
		}()

		for len(audited) == 0 {
			sale := shop.NewSale(Plan{Stock: []int{len(shoppers)}})
			for i, order := range rush(shoppers, sale) {
				shoppers[i].Cancel(order.Order()).Want(http.StatusOK)
			}
		}
		testkit.Must(t, <-audited)
	}, manyOrders())
}

func TestTheAuditNamesEachBreach(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
		first, second := shoppers[0].Buy(sale, nil).Order(), shoppers[1].Buy(sale, nil).Order()
		dropOneLiveOrderRule(shop)

		for _, c := range []struct {
			name, damage, repair string
			named                []string
		}{
			{"a unit from nowhere", "UPDATE items SET stock = stock + 1", "UPDATE items SET stock = stock - 1",
				[]string{"sale " + sale.ID, first.VariantID, "allotted"}},
			{"a unit sold and not counted", "UPDATE orders SET quantity = 2", "UPDATE orders SET quantity = 1",
				[]string{first.VariantID, "allotted"}},
			{"two live orders", "UPDATE orders SET user_id = " + first.UserID,
				"UPDATE orders SET user_id = " + second.UserID + " WHERE id & 255 = 3",
				[]string{first.UserID, "2 live orders"}},
			{"a gap", "UPDATE events SET number = 99 WHERE number = 1", "UPDATE events SET number = 1 WHERE number = 99",
				[]string{"sale " + sale.ID, "event"}},
			{"an event in an order's place", "UPDATE events SET number = 2", "UPDATE events SET number = 1", []string{first.ID, "event"}},
			{"a lost order", "UPDATE orders SET id = id + 7 WHERE id & 255 = 2", "UPDATE orders SET id = id - 7 WHERE id & 255 = 9",
				[]string{"sale " + sale.ID, "gap"}},
			{"a lost last event", "UPDATE sales SET last_event = last_event + 1", "UPDATE sales SET last_event = last_event - 1",
				[]string{"sale " + sale.ID, "event"}},
			{"cancelled with its units", "UPDATE orders SET status = 'cancelled'", "UPDATE orders SET status = 'held'",
				[]string{first.ID, second.ID}},
		} {
			shop.Exec(c.damage)
			wantBreach(t, shop, c.name, c.named...)
			shop.Exec(c.repair)
			shop.Run("audit")
		}
	})
}

func TestTheAuditNamesEachBreachOfTheMoney(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		order := buyByBank(shop.Shopper(), shop.NewSale(Plan{}))
		confirmLastRefund(shop, requestRefund(shop, order, JSON{"amount": 100}).Order())

		for _, c := range []struct{ name, damage, repair string }{
			{"paid with no money", "UPDATE payments SET status = 'open'", "UPDATE payments SET status = 'paid'"},
			{"paid too little", "UPDATE payments SET amount = amount - 1", "UPDATE payments SET amount = amount + 1"},
			{"money that bought nothing", "UPDATE payments SET applied = 0", "UPDATE payments SET applied = 1"},
			{"paid for and still held", "UPDATE orders SET status = 'held'", "UPDATE orders SET status = 'paid'"},
			{"more refunded than paid", "UPDATE refunds SET amount = 2000", "UPDATE refunds SET amount = 100"},
			{"refunded with the money kept", "UPDATE orders SET status = 'refunded'", "UPDATE orders SET status = 'paid'"},
		} {
			shop.Exec(c.damage)
			wantBreach(t, shop, c.name, order.ID)
			shop.Exec(c.repair)
			shop.Run("audit")
		}
	}, testkit.WithBank())
}

func TestTheAuditListsExceptionsAndPasses(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shopper := shop.NewSale(Plan{}), shop.Shopper()
		order := shop.MarkPaid(shopper.Cancel(startTransfer(shopper, sale)).Order()).Order()
		listed := func(word string) bool {
			for line := range strings.Lines(shop.Run("audit")) {
				if strings.HasPrefix(line, "exception: ") && strings.Contains(line, order.ID) && strings.Contains(line, word) {
					return true
				}
			}
			return false
		}

		testkit.Equal(t, "money without goods is listed", listed(""), true)
		shop.Exec("UPDATE refunds SET status = 'failed'")
		testkit.Equal(t, "a failed refund is listed", listed("failed"), true)
		confirmLastRefund(shop, order)
		testkit.Equal(t, "a settled order is listed", listed(""), false)
		shop.Exec("UPDATE payments SET dispute = 'open'")
		testkit.Equal(t, "a dispute is listed", listed("dispute"), true)
	}, testkit.WithBank())
}

func TestTheSchemaHoldsTheRulesByItself(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(2)
		first := shoppers[0].Buy(sale, nil).Order()
		shoppers[1].Buy(sale, nil).Want(http.StatusCreated)

		for statement, refusal := range map[string]string{
			"UPDATE orders SET user_id = " + first.UserID: "(?i)unique|duplicate",
			"UPDATE orders SET live = 2":                  "(?i)constraint",
			"UPDATE orders SET quantity = 0":              "(?i)constraint",
			"UPDATE items SET stock = -1":                 "(?i)constraint",
			"UPDATE variants SET stock = -1":              "(?i)constraint",
		} {
			if _, err := shop.DB.Exec(statement); err == nil || !regexp.MustCompile(refusal).MatchString(err.Error()) {
				t.Errorf("%s gave %v, want a refusal like %s", statement, err, refusal)
			}
		}
	})
}

// dropOneLiveOrderRule removes the index that makes a double purchase impossible.
func dropOneLiveOrderRule(shop *testkit.Shop) {
	statement := "DROP INDEX orders_one_live"
	if shop.Env["SECKILL_DATABASE_URL"] != "" {
		statement += " ON orders"
	}
	shop.Exec(statement)
}

// wantBreach fails the test unless the audit fails and names each of the parts.
func wantBreach(t *testing.T, shop *testkit.Shop, damage string, parts ...string) {
	t.Helper()
	report, err := shop.Try("audit")
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		t.Errorf("%s: the audit ended with %v, want exit status 1", damage, err)
	}
	for _, part := range append(parts, "breach: ") {
		if !strings.Contains(strings.ToLower(report), strings.ToLower(part)) {
			t.Errorf("%s: want %q in the report: %s", damage, part, report)
		}
	}
}
