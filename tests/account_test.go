package tests

import (
	"crypto/sha256"
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
)

// signOutBound is how soon docs/architecture.md says a sign-out reaches every instance.
const signOutBound = 5 * time.Second

func TestEmailsIgnoreCaseAndOuterSpaces(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		user := shop.SignUp("  Ada@Example.COM ").Account()
		testkit.Equal(t, "the account", user, testkit.User{ID: user.ID, Email: "ada@example.com", Role: "shopper", Kind: "person", Language: "en"})

		shop.Guest.Post("/accounts", testkit.Credentials("ADA@example.com")).Refused("email_taken")
		session := testkit.Read[testkit.Session](shop.Guest.Post("/sessions", testkit.Credentials("aDa@example.com\t")))
		testkit.Equal(t, "the account signed in to", session.User, user)

		// MySQL's usual collations would take this for the same address.
		shop.SignUp("adá@example.com")
	})
}

func TestRacingSignUpsMakeOneAccount(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		answers := testkit.Crowd(4, func(i int) *testkit.Answer {
			return shop.Guest.On(i).Post("/accounts", testkit.Credentials(ada))
		})
		testkit.Equal(t, "answers", answers.Tally(), Tally{testkit.Created: 1, "email_taken": 3})
	}, testkit.Instances(2))
}

func TestAFailedSignInDoesNotSayWhichPartWasWrong(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shop.SignUp(ada)

	wrong := shop.Guest.Post("/sessions", JSON{"email": ada, "password": "not the password"})
	unknown := shop.Guest.Post("/sessions", testkit.Credentials("nobody@example.com"))

	testkit.Equal(t, "the refusal", wrong.Refused("unauthenticated").Problem, unknown.Problem)
	shop.Guest.As("made-up").Get("/account").Refused("unauthenticated")
}

func TestPasswordsAndTokensAreStoredHashed(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		hash := sha256.Sum256([]byte(shop.SignUp(ada).Token))
		testkit.Equal(t, "sessions under the token's hash", shop.Number("SELECT COUNT(*) FROM sessions WHERE token_hash = ?", hash[:]), 1)
		testkit.Equal(t, "Argon2id hashes", shop.Number("SELECT COUNT(*) FROM users WHERE password_hash LIKE '$argon2id$%'"), 1)
	})
}

func TestAnExpiredSessionIsRefused(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shopper := shop.Shopper()
	shop.Exec("UPDATE sessions SET expires_at = ?", time.Now().Add(-time.Second).UnixMilli())
	shopper.Get("/account").Refused("unauthenticated")
}

func TestSigningOutReachesEveryInstance(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		laptop := shop.SignUp(ada)
		phone := shop.Guest.Holding(shop.Guest.SignIn(ada, ""))

		signOutEverywhere(t, shop, laptop)

		phone.On(1).Get("/account").Want(http.StatusOK)
	}, testkit.Instances(2))
}

// signOutEverywhere lets every instance cache the session, signs out on the
// first, and holds the others to signOutBound.
func signOutEverywhere(t *testing.T, shop *testkit.Shop, shopper *testkit.Client) {
	t.Helper()
	for i := range shop.Instances {
		shopper.On(i).Get("/orders").Want(http.StatusOK)
	}
	shopper.On(0).Delete("/sessions/current").Want(http.StatusNoContent)
	deadline := time.Now().Add(signOutBound)
	shopper.On(0).Get("/orders").Refused("unauthenticated")
	testkit.Eventually(t, "the last instance refuses the session", func() bool {
		asked := time.Now()
		refused := shopper.On(len(shop.Instances)-1).Get("/orders").Outcome() == "unauthenticated"
		if !refused && asked.After(deadline) {
			t.Fatalf("the session still works %s after signing out", signOutBound)
		}
		return refused
	})
}

func TestTheCookieIsHiddenFromScriptsAndOtherSites(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{})
	cookie := cookieOf(t, shop.Guest.Post("/accounts", testkit.Credentials(ada)))
	if cookie.Name != "seckill_session" || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure {
		t.Errorf("the cookie is %s, want seckill_session, HttpOnly, SameSite=Lax and not Secure over http", cookie)
	}
	browser := shop.Guest.With("Cookie", cookie.Name+"="+cookie.Value)

	for _, foreign := range []*testkit.Client{
		browser.With("Sec-Fetch-Site", "cross-site"),
		browser.With("Sec-Fetch-Site", "same-site"),
		browser.With("Origin", "https://elsewhere.example"),
	} {
		foreign.Buy(sale, nil).Refused("forbidden")
		foreign.Delete("/sessions/current").Refused("forbidden")
		foreign.Post("/sessions", testkit.Credentials(ada)).Refused("forbidden")
	}

	own := browser.With("Sec-Fetch-Site", "same-origin").With("Origin", shop.URL)
	own.Buy(sale, nil).Want(http.StatusCreated)
	if cleared := cookieOf(t, own.Delete("/sessions/current").Want(http.StatusNoContent)); cleared.MaxAge >= 0 {
		t.Errorf("signing out set %s, want the cookie removed", cleared)
	}
	browser.Get("/account").Refused("unauthenticated")
}

func TestTheCookieIsSecureInAnHTTPSShop(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_PUBLIC_URL", "https://shop.example"))
	shop.Guest.Post("/accounts", testkit.Credentials(ada)).WantHeader("Set-Cookie", "; Secure")
}

func cookieOf(t *testing.T, answer *testkit.Answer) *http.Cookie {
	t.Helper()
	cookie, err := http.ParseSetCookie(answer.Header.Get("Set-Cookie"))
	testkit.Must(t, err)
	return cookie
}
