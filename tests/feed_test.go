package tests

import (
	"net/http"
	"testing"

	"seckill/internal/testkit"
)

func TestTheFeedIsTheSameFromTheMirrorAndTheDatabase(t *testing.T) {
	t.Parallel()
	const buyers = 30
	shop := testkit.MySQL(t, testkit.PrivateRedis(), testkit.WithMetrics())
	sale, shoppers := shop.NewSale(Plan{Stock: []int{buyers}}), shop.Shoppers(buyers)
	orders := rush(shoppers, sale).Orders()
	shop.MarkPaid(orders[0]).Want(http.StatusOK)
	feed := func() []JSON { return testkit.ReadAll[JSON](shop.Admin, sale.AdminPath()+"/events?limit=7") }

	stored := feed()
	testkit.Equal(t, "events", len(stored), buyers+3)
	for i, event := range stored {
		testkit.Equal[any](t, "number", event["number"], float64(i+1))
	}
	testkit.Equal(t, "from the mirror", feed(), stored)
	wantText(t, shop.Metrics(0), `cache="events",layer="redis"} 5`, `cache="events",layer="database"} 5`)

	mirror := shop.Redis.Client.Keys(t.Context(), "*events:*").Val()[0]
	testkit.Must(t, shop.Redis.Client.ZRemRangeByScore(t.Context(), mirror, "10", "10").Err())
	testkit.Equal(t, "with a gap in the mirror", feed(), stored)
	shop.Redis.Kill()
	testkit.Equal(t, "without Redis", feed(), stored)
}
