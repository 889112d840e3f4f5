package admission

import (
	"testing"

	"seckill/repository"
)

func TestThePoolFollowsTheSizeOfItsSales(t *testing.T) {
	type sales = []repository.SaleSize
	for name, c := range map[string]struct {
		sales sales
		fixed *int
		want  int
	}{
		"between sales":         {want: 500},
		"a small sale":          {sales: sales{{Units: 10}}, want: 2000},
		"1,000 units":           {sales: sales{{Units: 1000}}, want: 20_000},
		"two sales":             {sales: sales{{Units: 1000}, {Units: 200}}, want: 24_000},
		"a full waiting room":   {sales: sales{{Units: 10, Joined: 9000}}, want: 9000},
		"a huge sale":           {sales: sales{{Units: 1e9}}, want: 50_000},
		"a fixed depth":         {sales: sales{{Units: 10}}, fixed: new(80_000), want: 80_000},
		"a fixed depth at rest": {fixed: new(80_000), want: 800},
		"no pool":               {sales: sales{{Units: 1000}}, fixed: new(0)},
	} {
		if got := poolDepth(c.sales, c.fixed); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
