package tests

import (
	"net/http"
	"strconv"
	"testing"

	"seckill/internal/testkit"
)

const allowedGuesses = 20

func fromAddress(c *testkit.Client, n int) *testkit.Client {
	return c.With("X-Forwarded-For", "203.0.113."+strconv.Itoa(n))
}

// browserOf returns a guest who keeps only the device cookie of an answer.
func browserOf(t *testing.T, guest *testkit.Client, answer *testkit.Answer) *testkit.Client {
	t.Helper()
	for _, cookie := range (&http.Response{Header: answer.Header}).Cookies() {
		if cookie.Name == "seckill_device" && cookie.HttpOnly {
			return guest.With("Cookie", cookie.Name+"="+cookie.Value)
		}
	}
	t.Fatalf("%s\nwant an HttpOnly device cookie", answer)
	return nil
}

// guess tries wrong passwords one after another, on each instance in turn.
func guess(guesser *testkit.Client, email string, tries int) Tally {
	tally := Tally{}
	for i := range tries {
		tally[guesser.On(i).Post("/sessions", JSON{"email": email, "password": "guess number " + strconv.Itoa(i)}).Outcome()]++
	}
	return tally
}

func TestGuessingIsThrottledAndLeavesTheOwnerAWayIn(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		shared := fromAddress(shop.Guest, 1)
		signUp := shared.SignUp(testkit.Credentials(ada))
		other := shared.SignUp(testkit.Credentials(bob))

		for _, email := range []string{ada, "unknown@example.com"} {
			testkit.Equal(t, "guesses at "+email, guess(shared, email, allowedGuesses+1), Tally{"unauthenticated": allowedGuesses, "rate_limited": 1})
		}
		shared.SignIn(ada, "").Refused("rate_limited")
		browserOf(t, shared, other).SignIn(ada, "").Refused("rate_limited")

		shared.SignIn(bob, "").Want(http.StatusCreated)
		shared.Holding(signUp).Buy(shop.NewSale(Plan{}), nil).Want(http.StatusCreated)
		browserOf(t, shared, signUp).SignIn(ada, "").Want(http.StatusCreated)
		fromAddress(shop.Guest, 2).SignIn(ada, "").Want(http.StatusCreated)
		reset := resetPassword(shared, askForAdasReset(shared, box), testkit.Password)
		browserOf(t, shared, reset).SignIn(ada, "").Want(http.StatusCreated)
	}, behindProxy())
}

func TestAKnownBrowserIsForgottenWithThePassword(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	signUp := shop.Guest.SignUp(testkit.Credentials(ada))
	change := shop.Guest.Holding(signUp).Post("/account/password", JSON{"password": testkit.Password, "new_password": newPassword})
	guess(shop.Guest, ada, allowedGuesses)

	right := JSON{"email": ada, "password": newPassword}
	browserOf(t, shop.Guest, signUp).Post("/sessions", right).Refused("rate_limited")
	browserOf(t, shop.Guest, change).Post("/sessions", right).Want(http.StatusCreated)
}

func TestGuessersAtManyAddressesGetFewerTriesEach(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, behindProxy())
	shop.SignUp(ada)
	for n := range 5 {
		guess(fromAddress(shop.Guest, n), ada, allowedGuesses)
	}

	testkit.Equal(t, "a further guesser", guess(fromAddress(shop.Guest, 5), ada, 4), Tally{"unauthenticated": 3, "rate_limited": 1})
	fromAddress(shop.Guest, 6).SignIn(ada, "").Want(http.StatusCreated)
}

func TestCodesCannotBeGuessedFromManyAddresses(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, behindProxy())
	signUp := shop.Guest.Post("/accounts", testkit.Credentials(ada))
	app := shop.Guest.Holding(signUp).Enrol()
	for n := range allowedGuesses {
		fromAddress(shop.Guest, n).SignIn(ada, app.Used).Refused("code_required")
	}

	fromAddress(shop.Guest, 100).SignIn(ada, app.Next).Refused("rate_limited")
	browserOf(t, shop.Guest, signUp).SignIn(ada, app.Next).Want(http.StatusCreated)
	fromAddress(shop.Guest, 101).SignIn(ada, app.RecoveryCodes[0]).Want(http.StatusCreated)
}
