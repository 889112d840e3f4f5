package tests

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

// factInBrowser waits for the value under a label in one of the sale's panels.
func factInBrowser(b *browser.Browser, label string) string {
	return b.Await(fmt.Sprintf(`[...document.querySelectorAll("dt")].find((e) =>
		e.checkVisibility() && e.innerText === %q)?.nextSibling.innerText`, label))
}

// loseAnswersToPosts lets the page's changes reach the shop, and answers as a proxy that has given up waiting.
const loseAnswersToPosts = `window.fetch = ((send) => async (url, options) => {
	const answer = await send(url, options);
	return options.method === "POST" ? new Response("", {status: 504, headers: {"Retry-After": "60"}}) : answer;
})(window.fetch), true`

func solveCaptchaInBrowser(b *browser.Browser, shop *testkit.Shop) {
	b.Type("Type the digits you see", shop.SolveCaptcha(nextCaptcha(b, "")))
}

func TestBrowserWaitsItsTurnAndBuysWithEveryGateMet(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	start := time.Now().Add(time.Hour)
	sale := shop.NewSale(Plan{Stock: []int{2}, Rules: JSON{
		"mode": "queue", "captcha": true, "code_required": true, "starts_at": start, "ends_at": start.Add(time.Hour),
	}})
	shop.MakeCodes(sale, JSON{"code": "FRIENDS"})
	shop.Shopper().Join(sale).Want(http.StatusCreated)
	b := browser.Open(t, shop.URL)
	signUpInBrowser(b, sale.Path())
	b.See("Needs an access code")
	b.See("at random")
	b.Look("room-code")
	b.Type("Access code", "friends\n")
	b.See("Join the waiting room")
	b.Await(loseAnswersToPosts)
	b.Click("Join without a wish")
	b.See("you get a random place")
	testkit.Equal(t, "says that it failed", b.Await(`String(/reach the shop|couldn’t confirm/.test(document.body.innerText))`), "false")
	b.Reload()
	testkit.Equal(t, "joined", factInBrowser(b, "Joined so far"), "2")
	b.Look("room-early")

	// A paused sale gives out places and lets nobody in.
	shop.Admin.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK)
	shop.Edit(sale, JSON{"starts_at": time.Now()})
	place := factInBrowser(b, "Your place")
	testkit.Equal(t, "people ahead", factInBrowser(b, "People ahead"), map[string]string{"1": "0", "2": "1"}[place])
	testkit.Equal(t, "wait", factInBrowser(b, "Wait at this pace"), "Paused")
	b.Look("room-place")

	shop.Admin.Post(sale.AdminPath()+"/resume", nil).Want(http.StatusOK)
	b.See("It’s your turn")
	solveCaptchaInBrowser(b, shop)
	b.Look("room-turn")
	b.Click("Buy now")
	b.See("You got it!")
	testkit.Equal(t, "units left", shop.Left(sale), 1)
}

func TestBrowserTellsAWaitingRoomThatTheStockIsHeldOrGone(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	sale := shop.NewSale(Plan{Stock: []int{1}, Rules: JSON{"mode": "queue"}})
	b := browser.Open(t, shop.URL)
	signUpInBrowser(b, sale.Path())
	for _, control := range []string{"Join the waiting room", "Cancel order", "Yes, cancel"} {
		b.Click(control)
	}
	b.See("Your order is cancelled")

	rival := shop.Shopper()
	var pass string
	testkit.Eventually(t, "the rival is let in", func() bool {
		pass = testkit.Read[testkit.Standing](rival.Join(sale)).Pass
		return pass != ""
	})
	order := rival.Buy(sale, JSON{"pass": pass}).Want(http.StatusCreated).Order()
	b.See("some orders are not paid yet")
	b.Look("room-held")
	rival.PayByBank(order, nil)
	b.Reload()
	b.See("The stock is gone")
}

func TestBrowserEntersADrawAndInheritsALapsedWin(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{Stock: []int{3, 1}, Rules: JSON{"mode": "draw", "beacon": "Friday's lottery numbers"}})
	// Either of two may win the one unit, so both watch.
	var tabs [2]*browser.Browser
	var entry string
	for i := range tabs {
		b := browser.Open(t, shop.URL)
		tabs[i] = b
		b.Visit("/")
		b.See("Draw open")
		b.Visit("/sign-up?next=" + sale.Path())
		b.Type("Email", fmt.Sprintf("entrant%d@example.com", i))
		b.Type("Password", testkit.Password+"\n")
		b.See("Choose option")
		b.See("Friday's lottery numbers")
		b.Click("Size 2")
		b.Look("draw-open")
		b.Click("Enter the draw")
		entry = factInBrowser(b, "Your entry")
	}
	b := tabs[1]
	b.Await(`sessionStorage.clear(), true`) // As in a new tab.
	b.Reload()
	testkit.Equal(t, "entry after a reload", factInBrowser(b, "Your entry"), entry)
	testkit.Equal(t, "option", factInBrowser(b, "Option"), "Size 2")
	testkit.Equal(t, "the option whose price is shown", b.Await(`document.querySelector("[name=variant]:checked").value`), sale.Items[1].VariantID)
	commitment := factInBrowser(b, "Commitment")
	b.Look("draw-entered")

	shop.Edit(sale, JSON{"ends_at": time.Now().Add(time.Second)})
	b.See("Entries closed")
	factInBrowser(b, "Hash of the entries")
	shop.Admin.Post(sale.AdminPath()+"/draw/beacon", JSON{"value": "4 8 15"}).Want(http.StatusOK)
	winner, loser := tabs[0], tabs[1]
	if b.Await(`document.body.innerText.match(/You won the draw|You weren’t drawn/)?.[0]`) == "You won the draw" {
		winner, loser = loser, winner
	}
	winner.See("You won the draw!")
	loser.See("passes to the next in rank")
	proof := loser.Download("Download the proof file", "draw-"+sale.ID+".json")
	wantText(t, proof, entry, commitment)
	winner.Look("draw-won")
	loser.Look("draw-lost")

	winner.Click("Cancel order")
	winner.Click("Yes, cancel")
	winner.See("that order has ended")
	loser.See("You won the draw!")
}

func TestBrowserJoinsAWaitlistAndSeesItsOffer(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{Stock: []int{5, 1}, Rules: JSON{"waitlist": true}})
	scarce := itemOf(sale, 1)
	buyer, waiter := shop.Shopper(), shop.Shopper()
	order := buyer.Buy(sale, scarce).Want(http.StatusCreated).Order()
	b := browser.Open(t, shop.URL)
	signUpInBrowser(b, sale.Path())
	b.See("Choose option")
	b.Click("Size 2")
	b.See("Join the waitlist")
	b.Look("waitlist-open")
	b.Click("Join the waitlist")
	testkit.Equal(t, "place", factInBrowser(b, "Your place"), "1")

	waiter.Waitlist(sale, scarce).Want(http.StatusCreated)
	b.Click("Leave the waitlist")
	b.Click("Join the waitlist")
	b.See("You’re on the waitlist")
	shop.Edit(sale, JSON{"waitlist": false})
	b.Await(`sessionStorage.clear(), true`) // As in a new tab.
	b.Reload()
	b.See("Waiting for a unit")
	b.Click("Size 1")
	b.See("gives up your turn")
	b.Look("waitlist-other-option")
	b.Click("Keep waiting instead")
	b.See("Waiting for a unit")
	testkit.Equal(t, "place after leaving and joining again", factInBrowser(b, "Your place"), "2")
	b.Look("waitlist-joined")

	waiter.Delete(sale.Path() + "/waitlist").Want(http.StatusNoContent)
	buyer.Cancel(order).Want(http.StatusOK)
	b.See("Hold ends in")
	b.Look("waitlist-offer")
}

func TestBrowserBuysInAPresale(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	start := time.Now().Add(2 * time.Hour)
	sale := shop.NewSale(Plan{Rules: JSON{"captcha": true, "starts_at": start, "ends_at": start.Add(time.Hour)}})
	shop.MakeCodes(sale, JSON{"code": "LATER", "opens_at": start.Add(-time.Hour)})
	b := browser.Open(t, shop.URL)
	signUpInBrowser(b, sale.Path())
	b.Click("Have a presale code?")
	b.Type("Access code", "GUESS\n")
	b.See("That code isn’t for this sale")
	b.Look("presale-refused")
	b.Type("Access code", "la-ter\n")
	b.See("Your presale opens in")
	b.Await(`sessionStorage.clear(), true`) // As in a new tab.
	b.Reload()
	b.See("Your presale opens in")
	b.See("Not open yet")
	b.Look("presale-waiting")

	shop.MakeCodes(sale, JSON{"code": "SOON", "opens_at": time.Now().Add(3 * time.Second)})
	b.Click("Use another code")
	b.Type("Access code", "SOON\n")
	b.See("Your presale is open")

	// While the field holds these digits, the page's clock is a captcha's life ahead.
	expired := nextCaptcha(b, "")
	b.Await(`(performance.now = () => Performance.prototype.now.call(performance) +
		(document.querySelector("#captcha").value === "123" ? 180_000 : 0), true)`)
	b.Type("Type the digits you see", "123")
	b.See("Those digits were too old")
	b.Type("Type the digits you see", shop.SolveCaptcha(nextCaptcha(b, expired)))
	b.Look("presale-open")
	b.Click("Buy now")
	b.See("You got it!")
}

func TestBrowserSaysWhyAShopperIsNotEligible(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	old := shop.NewSale(Plan{Rules: JSON{"accounts_before": time.Now().Add(-time.Hour)}})
	confirmed := shop.NewSale(Plan{Rules: JSON{"require_verified_email": true}})
	b := browser.Open(t, shop.URL)
	signUpInBrowser(b, old.Path())
	b.Click("Buy now")
	b.See("only for accounts made before")

	b.Visit(confirmed.Path())
	b.Click("Buy now")
	b.See("have confirmed their email")
	b.Look("sale-not-eligible")
	b.Click("Confirm your email")
	b.Await(`location.pathname === "/account"`)
}
