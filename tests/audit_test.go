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
