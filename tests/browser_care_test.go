package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
	"seckill/internal/testkit/fakestripe"
)

// wantIdle fails if a tap has set a control to work, or has opened a question.
func wantIdle(t *testing.T, b *browser.Browser, after string) {
	t.Helper()
	testkit.Equal(t, "at work after "+after, b.Await(`document.querySelector("[aria-busy=true], #cancel-question")?.innerText ?? "nothing"`), "nothing")
}

func TestBrowserIgnoresHurriedTapsOnAPhone(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.WithBank())
	start := time.Now().Add(time.Hour)
	awaited := shop.NewSale(Plan{Rules: JSON{"starts_at": start, "ends_at": start.Add(time.Hour)}})
	b := browser.Open(t, shop.URL)
	b.UsePhone()

	// A thumb that waits for the start finds Buy under it, and its first tap counts.
	signUpInBrowser(b, awaited.Path())
	finger := b.Aim("Not open yet")
	shop.Edit(awaited, JSON{"starts_at": time.Now().Add(time.Second)})
	finger.Over("Buy now")
	testkit.Eventually(t, "the sale opens", func() bool { return shop.Guest.Get(awaited.Path()).Sale().State == "open" })
	finger.TapAt("performance.now()")
	b.See("You got it!")

	sale := shop.NewSale(Plan{Stock: []int{5, 5}})
	b.Visit(sale.Path())
	b.Click("Size 1")
	finger = b.Aim("Buy now")
	finger.Tap()
	finger.Over("Check out")
	finger.Tap()
	finger.Tap()
	wantIdle(t, b, "three taps on Buy")
	testkit.Equal(t, "page after three taps on Buy", b.Await("location.pathname"), sale.Path())

	b.Click("Check out")
	typeAddress(b)
	b.Type("Postcode", "10115")
	finger = b.Aim("Continue to payment")
	finger.Tap()
	b.Aim("Pay by bank transfer")
	finger.Over("Pay by bank transfer")
	finger.Tap()
	wantIdle(t, b, "two taps on Continue")
	testkit.Equal(t, "payments", len(shop.Order(shop.Orders(sale)[0]).Payments), 0)

	// Even a first tap is ignored if it was made before the control was there.
	b.Reload()
	b.Aim("Change address").TapAt("0")
	testkit.Equal(t, "forms after an early tap", b.Await(`"" + document.forms.length`), "0")

	b.Click("Sign out")
	b.See("Flash sales")
	ownerAtConsole(b, shop, sale.AdminPath())
	finger = b.Aim("Pause")
	pressed := b.Await("performance.now()")
	finger.Tap()
	finger.Over("Resume")
	finger.TapAt(pressed + " + 300")
	wantIdle(t, b, "two taps on Pause")
	testkit.Equal(t, "state after two taps on Pause", shop.Admin.Get(sale.AdminPath()).Sale().State, "paused")

	shop.Run("admin", "owner", "merchant@example.com")
	b.See("You have been signed out")
	testkit.Equal(t, "the way back", b.Await(`new URLSearchParams(location.search).get("next")`), sale.AdminPath())
}

func TestBrowserKeepsTypedWorkAndSaysWhatIsSo(t *testing.T) {
	t.Parallel()
	shop := startStripeShop(t, testkit.Embedded, testkit.WithBank())
	sale := shop.NewSale(Plan{Title: "قميص Acme (أزرق) 2!", Stock: []int{1}, Rules: JSON{"payment_methods": []string{"stripe", "bank_transfer"}}})
	shopper := shop.SignUp(browserEmail)
	earlier := shopper.Checkout(shopper.Buy(sale, nil).Order(), JSON{"email": "former@example.com"}).Order()
	shopper.Cancel(earlier).Want(http.StatusOK)
	network := browser.NewNetwork(t, shop.URL)
	b := browser.Open(t, network.URL)
	b.Visit("/sign-in?next=" + sale.Path())
	typeCredentials(b, testkit.Password)
	b.See("Tries left: 2 of 3")
	b.Look("sale-right-to-left")
	testkit.Equal(t, "the title starts at the right", b.Await(`((title, range) => (range.setStart(title.firstChild, 0), range.setEnd(title.firstChild, 1),
		"" + (title.getBoundingClientRect().right - range.getBoundingClientRect().right < 2)))(document.querySelector("h1"), new Range())`), "true")

	// The last unit goes while the purchase is on its way, and then comes back.
	rival := shop.Shopper()
	network.HoldPurchases.Lock()
	b.Click("Buy now")
	taken := rival.Buy(sale, nil).Want(http.StatusCreated).Order()
	network.HoldPurchases.Unlock()
	b.See("the last one has just gone")
	rival.Cancel(taken).Want(http.StatusOK)
	b.Await(`!document.body.innerText.includes("has just gone")`)

	b.Click("Buy now")
	b.Click("Check out")
	testkit.Equal(t, "email at checkout", b.Value("Email"), browserEmail)
	b.Type("Street address", "7 Unsaved Lane")
	shop.Lapse(sale)
	b.Click("Back to the sale")
	b.Click("Buy now")
	b.Click("Check out")
	testkit.Equal(t, "street after a lapse", b.Value("Street address"), "7 Unsaved Lane")
	b.Click("Continue to payment")
	b.Click("Change address")
	b.Type("Street address", "99 New Avenue")
	b.See("and then you can pay")
	b.Look("checkout-changing")

	// Nothing but the stream is open, and it finds that the session has ended.
	page := b.Await("location.pathname")
	shopper.Post("/account/password", JSON{"password": testkit.Password, "new_password": "a password to remember"}).Want(http.StatusNoContent)
	b.See("You have been signed out")
	b.Look("signed-out")
	typeCredentials(b, "a password to remember")
	testkit.Equal(t, "street after signing in again", b.Value("Street address"), "99 New Avenue")
	testkit.Equal(t, "page after signing in again", b.Await("location.pathname"), page)
	wantNone(t, "an order whose address is being changed", b.Await("document.body.innerText"), "with Stripe")
	b.Click("Save address")

	shop.stripe.Spoil(fakestripe.CreateSession, fakestripe.Reject)
	b.Click("Pay $19.99 with Stripe")
	b.See("The provider says")
	shop.stripe.GoDown()
	b.Click("Pay $19.99 with Stripe")
	b.See("Paying with Stripe is unavailable")
	b.Click("Pay by bank transfer")
	b.See(testkit.BankInstructions)
	shop.stripe.Recover()

	b.Visit(sale.Path())
	b.Click("Cancel order")
	b.See("This is your last try")
	b.See("If you have already sent money")
	b.Look("sale-cancelling")
	b.Click("Yes, cancel")
	b.See("you can’t order again")
	wantNone(t, "a sale with no try left", b.Await("document.body.innerText"), "Buy now")

	withdrawn := shop.NewSale(Plan{Rules: JSON{"captcha": true}})
	b.Visit(withdrawn.Path())
	id := nextCaptcha(b, "")
	b.Type("Type the digits you see", shop.SolveCaptcha(id))
	shop.Admin.Post(withdrawn.AdminPath()+"/pause", nil).Want(http.StatusOK)
	b.See("has paused this sale")
	b.Focused("Type the digits you see")
	shop.Admin.Post(withdrawn.AdminPath()+"/resume", nil).Want(http.StatusOK)
	b.Click("Buy now")
	b.See("You got it!")
	shop.Admin.Delete(withdrawn.AdminPath())
	b.See("Your order still stands")
	b.Look("sale-withdrawn")
}
