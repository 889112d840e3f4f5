package tests

import (
	"slices"
	"testing"

	"seckill/internal/testkit"
)

func TestListsPageNewestFirst(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shoppers := shop.Shoppers(5)
		var products, sales, ownOrders, saleOrders []string
		var sale testkit.Sale
		for range 5 {
			sale = shop.NewSale(Plan{})
			products, sales = append(products, sale.Product.ID), append(sales, sale.ID)
			ownOrders = append(ownOrders, shoppers[0].Buy(sale, nil).Order().ID)
		}
		saleOrders = append(saleOrders, ownOrders[4])
		for _, shopper := range shoppers[1:] {
			saleOrders = append(saleOrders, shopper.Buy(sale, nil).Order().ID)
		}

		for _, c := range []struct {
			reader      *testkit.Client
			path        string
			oldestFirst []string
		}{
			{shop.Guest, "/sales?", sales},
			{shoppers[0], "/orders?", ownOrders},
			{shop.Admin, "/admin/products?", products},
			{shop.Admin, "/admin/sales?", sales},
			{shop.Admin, "/admin/orders?", slices.Concat(ownOrders, saleOrders[1:])},
			{shop.Admin, "/admin/orders?sale_id=" + sale.ID + "&", saleOrders},
		} {
			var ids []string
			for _, row := range slices.Backward(testkit.ReadAll[struct{ ID string }](c.reader, c.path+"limit=2")) {
				ids = append(ids, row.ID)
			}
			testkit.Equal(t, c.path, ids, c.oldestFirst)
			testkit.Equal(t, c.path+" rows on a page", len(testkit.Read[testkit.List[JSON]](c.reader.Get(c.path+"limit=2")).Data), 2)
			for _, limit := range []string{"0", "-1", "501", "many"} {
				c.reader.Get(c.path + "limit=" + limit).Invalid("limit")
			}
			c.reader.Get(c.path + "after=nonsense").Invalid("after")
		}
	})
}
