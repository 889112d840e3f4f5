package tests

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

// listed returns the ids that a query lists, two to a page, and holds the export to the same.
func listed(t *testing.T, shop *testkit.Shop, query string) []string {
	t.Helper()
	var ids []string
	for _, order := range testkit.ReadAll[testkit.Order](shop.Admin, "/admin/orders?limit=2&"+query) {
		ids = append(ids, order.ID)
	}
	exported := exportedRows(t, string(shop.Admin.Get("/admin/exports/orders?"+query).Want(http.StatusOK).Body))
	testkit.Equal(t, "the export of "+query, slices.Sorted(maps.Keys(exported)), slices.Sorted(slices.Values(ids)))
	return ids
}

func manyExports() testkit.Option { return limits("GET /admin/exports/orders=1000/1m") }

func awaitIndex(t *testing.T, shop *testkit.Shop) {
	t.Helper()
	testkit.Eventually(t, "the words are indexed", func() bool { return shop.Number("SELECT COUNT(*) FROM search_blocks WHERE revision > 0") == 0 })
}

func TestASearchFindsTheStartOfAnyWord(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, other, shoppers := shop.NewSale(Plan{}), shop.NewSale(Plan{}), shop.Shoppers(2)
		pay := func(shopper *testkit.Client, sale testkit.Sale, address JSON) string {
			return shopper.PayByBank(shopper.Buy(sale, nil).Order(), address).ID
		}
		emile := pay(shoppers[0], sale, JSON{"name": "Émile Straße", "line1": "5 Rue d'Or", "postcode": "SW1A 2AA", "country": "GB", "phone": "+49 30 555 0199", "email": "e.zola@example.com"})
		anna := pay(shoppers[1], sale, JSON{"name": "Анна Smith", "email": "anna@example.com"})
		ann := pay(shoppers[1], other, JSON{"name": "Ann 100%", "email": "ann@example.com"})
		held := shop.SignUp(bob).Buy(other, nil).Order().ID
		shop.Admin.Post("/admin/orders/"+anna+"/ship", JSON{"carrier": "DHL", "tracking_number": "JD0146"}).Want(http.StatusOK)

		check := func() {
			for typed, want := range map[string][]string{
				"éMI": {emile}, "STRASSE": {emile}, "rue e\u0301mile": {emile}, "sw1a2": {emile}, "2aa": {emile}, "5550199": {emile}, "+49 30": {emile},
				"zola": {emile}, "анн": {anna}, "jd01": {anna}, "ＪＤ０１": {anna}, "market": {ann, anna}, "@example": {ann, anna, emile},
				"ann": {ann, anna}, "Ann@Example.com": {ann}, bob[:3]: {held}, strings.ToLower(emile): {emile},
				"mith": nil, "smith rue": nil, "%": nil, "nobody": nil,
			} {
				testkit.Equal(t, typed, listed(t, shop, "q="+url.QueryEscape(typed)), want)
			}
			testkit.Equal(t, "in one sale", listed(t, shop, "q=market&sale_id="+sale.ID), []string{anna})
			testkit.Equal(t, "with a status", listed(t, shop, "q=market&status=paid"), []string{ann})
		}
		awaitIndex(t, shop)
		check()
		shop.Serve(testkit.Binary(t), "--no-jobs")
		shop.Exec("UPDATE search_blocks SET revision = 1, words = x'0a'")
		check()
	}, testkit.WithBank(), manyExports())
}

func TestASearchFollowsANewAddressAndAnErasure(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, manyExports())
	shopper := shop.SignUp(ada)
	order := shopper.Buy(shop.NewSale(Plan{}), nil).Order()
	for _, street := range []string{"Oldgate", "Newgate"} {
		shopper.Checkout(order, JSON{"line1": street}).Want(http.StatusOK)
		testkit.Equal(t, street+" at once", listed(t, shop, "q="+street), []string{order.ID})
		awaitIndex(t, shop)
	}
	testkit.Equal(t, "the old street", listed(t, shop, "q=oldgate"), nil)

	shopper.Cancel(order).Want(http.StatusOK)
	shopper.Post("/account/deletion", JSON{"password": testkit.Password}).Want(http.StatusNoContent)
	testkit.Equal(t, "stored words of the erased address", shop.Number("SELECT COUNT(*) FROM search_blocks WHERE INSTR(words, ?) > 0", []byte("newgate")), 0)
}

func TestOrdersAreFilteredByDayAndAttentionAndExportedAlike(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shop.Admin.Patch("/admin/shop", JSON{"time_zone": "Asia/Tokyo"}).Want(http.StatusOK)
		sale, shoppers := shop.NewSale(Plan{}), shop.Shoppers(3)
		late := shoppers[0].PayByBank(shoppers[0].Buy(sale, nil).Order(), nil)
		early, held := shoppers[1].PayByBank(shoppers[1].Buy(sale, nil).Order(), nil), shoppers[2].Buy(sale, nil).Order()
		midnight := time.Date(2021, 2, 28, 15, 0, 0, 0, time.UTC).UnixMilli() // The first of March begins in Tokyo.
		shop.Exec("UPDATE orders SET created_at = CASE user_id WHEN "+late.UserID+" THEN ? WHEN "+early.UserID+" THEN ? ELSE created_at END", midnight-1, midnight)
		requestRefund(shop, late, JSON{"amount": 100}).Want(http.StatusCreated)

		testkit.Equal(t, "one day", listed(t, shop, "created_from=2021-03-01&created_to=2021/3/1"), []string{early.ID})
		testkit.Equal(t, "up to a day", listed(t, shop, "created_to=2021-02-28"), []string{late.ID})
		testkit.Equal(t, "paid", listed(t, shop, "status=paid"), []string{early.ID, late.ID})
		testkit.Equal(t, "a partial refund that is owed", listed(t, shop, "needs_attention=true"), []string{late.ID})
		shop.Admin.Get("/admin/orders?created_to=01/03/2021").Invalid("created_to must be a date with the year first")
		shop.Admin.Get("/admin/exports/orders?ids=7").Invalid("ids must be order ids")

		shop.Admin.Post("/admin/refunds/"+shop.Order(late).Refunds[0].ID+"/confirm", nil).Want(http.StatusOK)
		testkit.Equal(t, "once it has gone back", listed(t, shop, "needs_attention=true"), nil)
		chosen := exportedRows(t, string(shop.Admin.Get("/admin/exports/orders?ids="+late.ID+","+held.ID).Body))
		testkit.Equal(t, "chosen orders", len(chosen), 2)
		wantCells(t, chosen[held.ID], map[string]string{"paid_at": "", "refunded_at": ""})
		wantText(t, chosen[late.ID]["paid_at"], "+09:00")
		wantText(t, chosen[late.ID]["refunded_at"], "+09:00")
		byCommand := exportedRows(t, shop.Run("export", "orders", "--status", "paid", "-q", "market", "--created-from", "2021-03-01", "--user", early.UserID))
		testkit.Equal(t, "the command's orders", slices.Collect(maps.Keys(byCommand)), []string{early.ID})
	}, testkit.WithBank())
}
