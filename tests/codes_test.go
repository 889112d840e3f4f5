package tests

import (
	"net/http"
	"net/url"
	"strings"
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

func TestCodesAreFoundByTheirStartOrTheirUsersEmail(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(byCode())
		shop.MakeCodes(sale, JSON{"code": "VIP-ONE", "single_use": true})
		shop.MakeCodes(sale, JSON{"code": "VIP-TWO"})
		shop.MakeCodes(shop.NewSale(byCode()), JSON{"code": "VIP-ONE"})
		shop.SignUp(ada).Redeem(sale, "VIPONE").Want(http.StatusCreated)
		for search, want := range map[string]string{
			"": "VIPTWO:,VIPONE:" + ada, "vip-t": "VIPTWO:", strings.ToUpper(ada[:5]): "VIPONE:" + ada, "%": "", "one": "",
		} {
			var found []string
			for _, code := range testkit.ReadAll[testkit.AccessCode](shop.Admin, sale.AdminPath()+"/codes?limit=1&q="+url.QueryEscape(search)) {
				found = append(found, code.Code+":"+code.UsedByEmail)
			}
			testkit.Equal(t, "found by "+search, strings.Join(found, ","), want)
		}
	})
}

func TestAPostponementTakesAwayOnlyTurnsInAWaitingRoom(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, shopper := shop.NewSale(Plan{Rules: JSON{"mode": "queue", "captcha": true, "code_required": true}}), shop.Shopper()
	add := func(pass string, proof JSON) *testkit.Answer {
		proof["pass"] = pass
		return shopper.Post(sale.Path()+"/passes", proof)
	}
	shop.MakeCodes(sale, JSON{"code": "FRIENDS"})
	shopper.Join(sale).Want(http.StatusCreated)
	shopper.AwaitTurn(sale)
	old := add(shopper.Pass(sale), JSON{"code": "FRIENDS"}).Pass()
	testkit.Equal(t, "gates", old.Gates, []string{"captcha", "code", "queue"})

	shop.Edit(sale, JSON{"starts_at": time.Now().Add(30 * time.Minute)})
	shop.AwaitState(sale, "upcoming")
	testkit.Equal(t, "gates before the new start", add(old.Pass, JSON{}).Pass().Gates, []string{"captcha", "code"})
	shop.Edit(sale, JSON{"starts_at": time.Now()})
	shopper.AwaitTurn(sale)
	shopper.Buy(sale, JSON{"pass": old.Pass}).Refused("pass_required")
	shopper.Buy(sale, JSON{"pass": add(old.Pass, JSON{}).Pass().Pass}).Want(http.StatusCreated)
}

func TestAPostponementTakesAwayCaptchasWhereTheFirstToComeIsServed(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, shopper := shop.NewSale(Plan{Rules: JSON{"captcha": true}}), shop.Shopper()
	old, spare := shopper.Pass(sale), shopper.Captcha(sale)
	shop.Edit(sale, JSON{"starts_at": time.Now().Add(30 * time.Minute)})
	shop.AwaitState(sale, "upcoming")
	shop.Edit(sale, JSON{"starts_at": time.Now()})
	shop.AwaitState(sale, "open")
	shopper.Buy(sale, JSON{"pass": old}).Refused("pass_required")
	shopper.TryCaptcha(sale, spare.ID, shop.SolveCaptcha(spare.ID)).Refused("captcha_failed")
}

func TestAPresalesCaptchaStillCountsWithATurnAfterTheStart(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{Rules: JSON{"mode": "queue", "captcha": true, "starts_at": time.Now().Add(30 * time.Minute)}})
	shop.MakeCodes(sale, JSON{"code": "FIRST", "opens_at": time.Now().Add(-time.Minute)})
	shopper := shop.Shopper()
	shopper.Join(sale).Want(http.StatusCreated)
	pass := shopper.Redeem(sale, "FIRST").Pass().Pass
	id := testkit.Read[testkit.Captcha](shopper.Post(sale.Path()+"/captchas", JSON{"pass": pass})).ID
	pass = shopper.Post(sale.Path()+"/passes", JSON{"pass": pass, "captcha_id": id, "captcha_answer": shop.SolveCaptcha(id)}).Pass().Pass
	shop.Edit(sale, JSON{"starts_at": time.Now().Add(time.Second)})
	shopper.AwaitTurn(sale)
	shopper.Buy(sale, JSON{"pass": shopper.Post(sale.Path()+"/passes", JSON{"pass": pass}).Pass().Pass}).Want(http.StatusCreated)
}
