package domain_test

import (
	"encoding/json"
	"math/rand/v2"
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
			Status: domain.OrderStatuses()[random.IntN(7)], CreatedAt: at, ExpiresAt: at - at%1000 + 1000,
		}
		want, err := json.Marshal(order)
		if got := order.AppendJSON(nil); err != nil || string(got) != string(want) {
			t.Fatalf("got %s\nwant %s (%v)", got, want, err)
		}
	}
}
