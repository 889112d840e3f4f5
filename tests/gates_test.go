package tests

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func byCode() Plan { return Plan{Rules: JSON{"code_required": true}} }

func TestAPassMustMeetEveryGateForThisShopperAndSaleInTime(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		plan := Plan{Rules: JSON{"mode": "queue", "captcha": true, "code_required": true}}
		sale, otherSale, shoppers := shop.NewSale(plan), shop.NewSale(plan), shop.Shoppers(2)
		shopper, other := shoppers[0], shoppers[1]
		shop.MakeCodes(sale, JSON{"code": "FRIENDS"})
		add := func(c *testkit.Client, pass string) string {
			return c.Post(sale.Path()+"/passes", JSON{"code": "FRIENDS", "pass": pass}).Pass().Pass
		}
		noQueue := add(shopper, shopper.Pass(sale))
		joinInTurn(shoppers, sale)
		onlyQueue := shopper.AwaitTurn(sale)
		noCode, noCaptcha, full := shopper.Pass(sale), add(shopper, onlyQueue), add(shopper, noQueue)
		expired := shop.Redate(full, time.Now())

		for _, pass := range []string{noQueue, onlyQueue, noCode, noCaptcha, expired, add(shopper, expired)} {
			shopper.Buy(sale, JSON{"pass": pass}).Refused("pass_required")
		}
		shopper.Buy(otherSale, JSON{"pass": full}).Refused("pass_required")
		other.AwaitTurn(sale)
		other.Buy(sale, JSON{"pass": full}).Refused("pass_required")
		other.Buy(sale, JSON{"pass": add(other, full)}).Refused("pass_required")

		shopper.Cancel(shopper.On(1).Buy(sale, JSON{"pass": full}).Order()).Want(http.StatusOK)
		shopper.Buy(sale, JSON{"pass": shop.Redate(full, time.Now().Add(time.Hour))}).Want(http.StatusCreated)
	}, testkit.Instances(2))
}

func TestASingleUseCodeGoesToOneOfTwenty(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(byCode()), shop.Shoppers(20)
		code := shop.MakeCodes(sale, JSON{"count": 1})[0].Code

		answers := testkit.Crowd(len(shoppers), func(i int) *testkit.Answer { return shoppers[i].Redeem(sale, code) })

		testkit.Equal(t, "answers", answers.Tally(), Tally{testkit.Created: 1, "not_eligible": 19})
		for i, answer := range answers {
			if answer.Outcome() == testkit.Created {
				order := shoppers[i].Buy(sale, JSON{"pass": shoppers[i].On(i+1).Redeem(sale, code).Pass().Pass}).Order()
				testkit.Equal(t, "codes", testkit.ReadAll[testkit.AccessCode](shop.Admin, sale.AdminPath()+"/codes?limit=5"),
					[]testkit.AccessCode{{Code: code, SingleUse: true, UsedBy: order.UserID}})
			}
		}
	}, testkit.Instances(2))
}

func TestCodesAreMadeInBulkOrSharedAndTypedAnyhow(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(byCode()), shop.Shoppers(3)
		path, made := sale.AdminPath()+"/codes", shop.MakeCodes(sale, JSON{"count": 1200})
		testkit.Equal(t, "codes listed", len(testkit.ReadAll[testkit.AccessCode](shop.Admin, path+"?limit=500")), 1200)
		shoppers[0].Redeem(sale, strings.ToLower(made[1199].Code)).Want(http.StatusCreated)

		shop.MakeCodes(sale, JSON{"code": "Early-Bird"})
		for i, typed := range []string{"earlybird", " EARLY BIRD ", "ｅａｒｌｙ-bird"} {
			testkit.Equal(t, "gates met", shoppers[i].Redeem(sale, typed).Pass().Gates, []string{"code"})
		}
		shoppers[0].Redeem(shop.NewSale(byCode()), "earlybird").Refused("not_eligible")

		shop.Admin.Post(path, JSON{"code": "EARLYBIRD"}).Invalid("code")
		shop.Admin.Post(path, JSON{"count": 10_001}).Invalid("count")
		shop.Admin.Delete(path + "/earlybird").Want(http.StatusNoContent)
		shoppers[0].Redeem(sale, "earlybird").Refused("not_eligible")
	})
}

func TestAWithdrawnCodesPassCannotBeRenewed(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Rules: JSON{"code_required": true, "starts_at": time.Now().Add(30 * time.Minute)}})
		shop.MakeCodes(sale, JSON{"code": "LEAKED", "opens_at": time.Now()})
		shop.MakeCodes(sale, JSON{"code": "PLAIN"})
		shopper := shop.Shopper()
		renew := func(pass, code string) testkit.Pass {
			return shopper.Post(sale.Path()+"/passes", JSON{"pass": pass, "code": code}).Pass()
		}
		pass := renew(renew(shopper.Redeem(sale, "LEAKED").Pass().Pass, "PLAIN").Pass, "")
		testkit.Equal(t, "gates of a renewed pass", pass.Gates, []string{"code"})

		shop.Admin.Delete(sale.AdminPath() + "/codes/leaked").Want(http.StatusNoContent)

		testkit.Equal(t, "gates once the code is withdrawn", len(renew(pass.Pass, "").Gates), 0)
		shopper.Buy(sale, JSON{"pass": renew(pass.Pass, "PLAIN").Pass}).Refused("not_started")
		shopper.Buy(sale, JSON{"pass": pass.Pass}).Want(http.StatusCreated)
	})
}

func TestGuessingCodesIsLimited(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(byCode()), shop.Shoppers(2)
		shop.MakeCodes(sale, JSON{"code": "FRIENDS"})

		guesses := testkit.Crowd(15, func(i int) *testkit.Answer { return shoppers[0].On(i).Redeem(sale, "GUESS") })

		testkit.Equal(t, "guesses", guesses.Tally(), Tally{"not_eligible": 10, "rate_limited": 5})
		shoppers[0].Redeem(sale, "FRIENDS").Refused("rate_limited")
		shoppers[1].Redeem(sale, "FRIENDS").Want(http.StatusCreated)
	}, testkit.Instances(2))
}

func TestAPresaleOpensEarlyOnlyForItsCodeAndFromItsTime(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shopper, now := shop.Shopper(), time.Now()
		for _, mode := range []string{"first_come", "queue"} {
			sale := shop.NewSale(Plan{Rules: JSON{"mode": mode, "captcha": true, "starts_at": now.Add(30 * time.Minute)}})
			shop.MakeCodes(sale, JSON{"code": "FIRST", "opens_at": now})
			shop.MakeCodes(sale, JSON{"code": "LATER", "opens_at": now.Add(20 * time.Minute)})
			shop.MakeCodes(sale, JSON{"code": "PLAIN"})
			for _, pass := range []string{"", shopper.Redeem(sale, "LATER").Pass().Pass, shopper.Redeem(sale, "PLAIN").Pass().Pass} {
				shopper.Buy(sale, JSON{"pass": pass}).Refused("not_started")
				testkit.Equal(t, "an early captcha in "+mode, shopper.Post(sale.Path()+"/captchas", JSON{"pass": pass}).Outcome(),
					map[string]string{"first_come": "not_started", "queue": testkit.Created}[mode])
			}

			pass := shopper.Redeem(sale, "FIRST").Pass().Pass
			for _, lesser := range []string{"LATER", "PLAIN"} {
				pass = shopper.Post(sale.Path()+"/passes", JSON{"code": lesser, "pass": pass}).Pass().Pass
			}
			shopper.Buy(sale, JSON{"pass": pass}).Refused("pass_required")
			id := testkit.Read[testkit.Captcha](shopper.Post(sale.Path()+"/captchas", JSON{"pass": pass})).ID
			pass = shopper.Post(sale.Path()+"/passes", JSON{"captcha_id": id, "captcha_answer": shop.SolveCaptcha(id), "pass": pass}).Pass().Pass
			shopper.Buy(sale, JSON{"pass": pass}).Want(http.StatusCreated)
		}
	})
}

func TestASaleMayRequireAVerifiedEmailOrAnOlderAccount(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, _ *testkit.Mailbox) {
		welcome := shop.SignUp(ada)
		cutoff := time.Now()
		unwelcome := shop.Unconfirmed(bob)

		for rule, value := range (JSON{"require_verified_email": true, "accounts_before": cutoff}) {
			for path, plan := range map[string]Plan{
				"/orders":   {Rules: JSON{}},
				"/queue":    {Rules: JSON{"mode": "queue"}},
				"/entries":  {Rules: JSON{"mode": "draw"}},
				"/waitlist": {Rules: JSON{"waitlist": true}, Stock: []int{0}},
			} {
				plan.Rules[rule] = value
				sale := shop.NewSale(plan)
				unwelcome.Post(sale.Path()+path, nil).Refused("not_eligible")
				welcome.Post(sale.Path()+path, nil).Want(http.StatusCreated)
				shop.Edit(sale, JSON{"require_verified_email": false, "accounts_before": nil})
				unwelcome.Post(sale.Path()+path, nil).Want(http.StatusCreated)
			}
		}
	})
}
