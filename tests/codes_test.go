package tests

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func TestABatchOfCodesIsMadeOnceAndAnyCodeCanBeWithdrawn(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shopper := shop.NewSale(byCode()), shop.Shopper()
		path, keyed := sale.AdminPath()+"/codes", shop.Admin.WithKey("batch")
		batch := func() []testkit.AccessCode {
			return testkit.Read[testkit.List[testkit.AccessCode]](keyed.Post(path, JSON{"count": 3})).Data
		}
		first := batch()
		shop.MakeCodes(sale, JSON{"code": "VIP/2027+50%"})
		testkit.Equal(t, "the retry's codes", batch(), first)
		testkit.Equal(t, "codes", len(testkit.ReadAll[testkit.AccessCode](shop.Admin, path+"?limit=50")), 4)
		keyed.Post(path, JSON{"count": 4}).Refused("idempotency_key_reused")

		for range 12 { // Right codes use up no tries.
			shopper.Redeem(sale, "VIP/2027+50%").Want(http.StatusCreated)
		}
		shop.Admin.Delete(path + "/" + url.QueryEscape("VIP/2027+50%")).Want(http.StatusNoContent)
		shopper.Redeem(sale, "VIP/2027+50%").Refused("not_eligible")
	})
}

func TestACodePromisesOnlyWhatItGives(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shoppers, soon := shop.Shoppers(2), time.Now().Add(30*time.Minute)
	open := shop.NewSale(byCode())
	shop.Admin.Post(open.AdminPath()+"/codes", JSON{"count": 1, "opens_at": soon}).Invalid("opens_at")
	shop.Admin.Post(drawSale(shop, 1).AdminPath()+"/codes", JSON{"count": 1, "opens_at": time.Now()}).Invalid("opens_at")
	shop.Admin.Post(open.AdminPath()+"/end", nil).Want(http.StatusOK)
	shop.Admin.Post(open.AdminPath()+"/codes", JSON{"count": 1}).Refused("invalid_state")

	forOld := shop.NewSale(Plan{Rules: JSON{"code_required": true, "accounts_before": time.Now().Add(-time.Hour)}})
	shoppers[0].Redeem(forOld, shop.MakeCodes(forOld, JSON{"count": 1})[0].Code).Refused("not_eligible")
	testkit.Equal(t, "used by", testkit.ReadAll[testkit.AccessCode](shop.Admin, forOld.AdminPath()+"/codes?limit=5")[0].UsedBy, "")

	presale := shop.NewSale(Plan{Stock: []int{1}, Rules: JSON{"waitlist": true, "starts_at": soon}})
	shop.MakeCodes(presale, JSON{"code": "FIRST", "opens_at": time.Now()})
	shoppers[0].Buy(presale, JSON{"pass": shoppers[0].Redeem(presale, "FIRST").Pass().Pass}).Want(http.StatusCreated)
	shoppers[1].Waitlist(presale, nil).Refused("not_started")
	shoppers[1].Waitlist(presale, JSON{"pass": shoppers[1].Redeem(presale, "FIRST").Pass().Pass}).Want(http.StatusCreated)
}

func TestATurnFromBeforeAPostponementCannotBeRenewed(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, shopper := shop.NewSale(Plan{Rules: JSON{"mode": "queue"}}), shop.Shopper()
	shopper.Join(sale).Want(http.StatusCreated)
	pass := shopper.AwaitTurn(sale)
	shop.Edit(sale, JSON{"starts_at": time.Now().Add(30 * time.Minute)})
	testkit.Eventually(t, "a renewal has no turn", func() bool {
		return len(shopper.Post(sale.Path()+"/passes", JSON{"pass": pass}).Pass().Gates) == 0
	})
}
