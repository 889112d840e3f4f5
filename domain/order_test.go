package domain_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"seckill/domain"
)

func TestAnOrdersOwnJSONIsTheStandardOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		at := domain.Time(1 + random.Int64N(4e12))
		order := &domain.Order{
			ID: domain.OrderID(random.Int64()), SaleID: domain.ID(random.Int64()), UserID: domain.ID(random.Int64()), VariantID: domain.ID(random.Int64()),
			Quantity: random.Int64(), UnitPrice: random.Int64(), Subtotal: random.Int64(), Total: random.Int64(), Currency: "JPY",
			Status: domain.OrderStatuses()[random.IntN(7)], Test: random.IntN(2) == 0, CreatedAt: at, ExpiresAt: at - at%1000 + 1000,
		}
		want, err := json.Marshal(order)
		if got := order.AppendJSON(nil); err != nil || string(got) != string(want) {
			t.Fatalf("got %s\nwant %s (%v)", got, want, err)
		}
	}
}

func TestAnOrderMovesOnlyAsItsTableSays(t *testing.T) {
	moves := map[domain.UnitsMove][]string{}
	for _, from := range domain.OrderStatuses() {
		for _, to := range domain.OrderStatuses() {
			if units, err := (&domain.Order{Status: from}).CheckMove(to); err == nil {
				moves[units] = append(moves[units], string(from+">"+to))
			}
		}
	}
	for units, want := range map[domain.UnitsMove]string{
		domain.ReleaseUnits: "held>expired held>cancelled",
		domain.RetakeUnits:  "expired>paid",
		domain.KeepUnits: "held>paid paid>shipped paid>refund_due paid>refunded shipped>shipped shipped>refund_due shipped>refunded " +
			"expired>refund_due expired>refunded cancelled>refund_due cancelled>refunded refund_due>refunded refunded>refund_due",
	} {
		if got := strings.Join(moves[units], " "); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}
