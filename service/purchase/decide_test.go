package purchase

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"seckill/domain"
)

// model sells to one request at a time, as a clerk with a notebook would.
type model struct {
	sale    *domain.Sale
	stock   map[domain.ID]int64
	claimed map[domain.ID]bool
	orders  []*domain.Order
}

func (m *model) sell(r Request, now domain.Time) string {
	own := slices.DeleteFunc(slices.Clone(m.orders), func(o *domain.Order) bool { return o.UserID != r.UserID })
	variant := r.VariantID
	if variant == 0 && len(m.stock) == 1 {
		variant = 1
	}
	for _, o := range own {
		if r.Key != nil && string(o.IdempotencyKey) == string(r.Key) {
			if o.Quantity != r.Quantity || r.VariantID != 0 && o.VariantID != r.VariantID {
				return "idempotency_key_reused"
			}
			return describe("replay", o)
		}
	}
	left, listed := m.stock[variant]
	for _, rule := range []struct {
		broken bool
		code   string
	}{
		{m.sale.Mode == domain.Raffle, "invalid_state"},
		{now >= m.sale.EndsAt, "ended"},
		{m.sale.Paused, "paused"},
		{now < m.sale.StartsAt && (r.OpensAt == 0 || now < r.OpensAt), "not_started"},
		{r.Barred != nil, "pass_required"},
		{!listed || r.Quantity > m.sale.MaxQuantity, "invalid_request"},
		{slices.ContainsFunc(own, func(o *domain.Order) bool { return o.Live }), "already_ordered"},
		{len(own) >= 3, "attempts_exhausted"},
		{left == 0 || m.claimed[variant], "sold_out"},
		{left < r.Quantity, "insufficient_stock"},
	} {
		if rule.broken {
			return rule.code
		}
	}
	m.stock[variant] -= r.Quantity
	order := &domain.Order{UserID: r.UserID, VariantID: variant, Quantity: r.Quantity, Total: r.Quantity * 100 * int64(variant), Live: true, IdempotencyKey: r.Key}
	m.orders = append(m.orders, order)
	return describe("new", order)
}

func describe(kind string, o *domain.Order) string {
	return fmt.Sprintf("%s: %d of variant %d for shopper %d at %d", kind, o.Quantity, o.VariantID, o.UserID, o.Total)
}

func randomBatch(random *rand.Rand) (*domain.Sale, []*domain.Order, []Request) {
	sale := &domain.Sale{StartsAt: 25, EndsAt: 90, Paused: random.IntN(15) == 0, MaxQuantity: 1 + random.Int64N(3)}
	if random.IntN(15) == 0 {
		sale.Mode = domain.Raffle
	}
	for variant := range domain.ID(1 + random.IntN(3)) {
		sale.Items = append(sale.Items, &domain.Item{VariantID: variant + 1, Price: 100 * int64(variant+1), Stock: random.Int64N(6), Waiting: max(0, random.Int64N(10)-7)})
	}
	const shoppers = 8
	var earlier []*domain.Order
	for user := range domain.ID(shoppers) {
		for n := range max(0, random.IntN(7)-3) {
			earlier = append(earlier, &domain.Order{UserID: user, VariantID: 1, Quantity: 1, Live: n == 0 && random.IntN(3) == 0, IdempotencyKey: []byte{byte(n)}})
		}
	}
	requests := make([]Request, random.IntN(30))
	for i := range requests {
		requests[i] = Request{UserID: domain.ID(random.IntN(shoppers)), VariantID: domain.ID(random.IntN(4)), Quantity: 1 + random.Int64N(3)}
		if random.IntN(2) == 0 {
			requests[i].Key = []byte{byte(random.IntN(5))}
		}
		if random.IntN(3) == 0 {
			requests[i].OpensAt = domain.Time(random.IntN(50))
		}
		if random.IntN(10) == 0 {
			requests[i].Barred = domain.Refuse(domain.PassRequired, "")
		}
	}
	return sale, earlier, requests
}

func TestDecidingABatchEqualsSellingOneByOne(t *testing.T) {
	seen := map[domain.Code]bool{}
	for seed := range uint64(3000) {
		sale, earlier, requests := randomBatch(rand.New(rand.NewPCG(seed, 0)))
		untouched, _, _ := randomBatch(rand.New(rand.NewPCG(seed, 0)))
		now := domain.Time(seed % 100)
		m := &model{sale: sale, stock: map[domain.ID]int64{}, claimed: map[domain.ID]bool{}, orders: slices.Clone(earlier)}
		for _, item := range sale.Items {
			m.stock[item.VariantID], m.claimed[item.VariantID] = item.Stock, item.Waiting > 0
		}

		for i, o := range decide(sale, earlier, requests, now) {
			order, err := o.result()
			seen[domain.CodeOf(err)] = true
			got := string(domain.CodeOf(err))
			if o.placed {
				got = describe("new", order)
			} else if err == nil {
				got = describe("replay", order)
			}
			if want := m.sell(requests[i], now); got != want {
				t.Fatalf("seed %d, request %d %+v: got %q, want %q", seed, i, requests[i], got, want)
			}
		}
		if !reflect.DeepEqual(sale, untouched) {
			t.Fatalf("seed %d: decide changed the sale", seed)
		}
	}
	if len(seen) != 12 {
		t.Errorf("the batches reached only these of 12 answers: %v", seen)
	}
}
