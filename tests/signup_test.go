package tests

import (
	"net/http"
	"testing"
	"time"

	"seckill/internal/testkit"
)

const noteSubject = "You already have an account"

func signUpWith(c *testkit.Client, email, code string) *testkit.Answer {
	return c.Post("/accounts", JSON{"email": email, "password": testkit.Password, "code": code})
}

func TestAnAccountBeginsWithItsMailbox(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		shop.Guest.Post("/accounts", JSON{"email": ada, "password": "short"}).Invalid("password")
		signUpWith(shop.Guest, ada, "123456").Invalid("code")
		shop.Guest.Post("/accounts", JSON{"email": ada, "password": "a squatter's password"}).Want(http.StatusAccepted)
		code := box.TakeCode(ada)
		signUpWith(shop.Guest.On(1), ada, "").Want(http.StatusAccepted)
		testkit.Equal(t, "the code in a second mail", box.TakeCode(ada), code)
		signUpWith(shop.Guest, bob, "").Want(http.StatusAccepted)
		signUpWith(shop.Guest, bob, code+"0").Invalid("code")
		wantNone(t, "the database", databaseText(t, shop), "$argon2id$", "squatter", testkit.Password)
		shop.Guest.SignIn(ada, "").Refused("unauthenticated")

		answers := testkit.Crowd(4, func(i int) *testkit.Answer { return signUpWith(shop.Guest.On(i), ada, code[:3]+" "+code[3:]) })

		testkit.Equal(t, "accounts made", answers.Tally()[testkit.Created], 1)
		wantOnly(t, answers, testkit.Created, "email_taken", "invalid_request")
		testkit.Equal(t, "confirmed", shop.Guest.Holding(shop.Guest.SignIn(ada, "")).Account().EmailVerified, true)
		signUpWith(shop.Guest, ada, code).Invalid("code")

		late := box.TakeCode(bob)
		shop.Exec("UPDATE sign_ups SET expires_at = 1")
		signUpWith(shop.Guest, bob, late).Invalid("code")
		shop.Guest.SignUp(JSON{"email": bob, "password": testkit.Password, "language": "zh"}).Want(http.StatusCreated)
	})
}

func TestSignUpAnswersAlikeForNewAndKnownEmailsAndIsLimited(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		shop.SignUp(ada)
		known, fresh := signUpWith(shop.Guest, ada, "").Want(http.StatusAccepted), signUpWith(shop.Guest, bob, "").Want(http.StatusAccepted)
		testkit.Equal(t, "the answers", string(known.Body), string(fresh.Body))
		testkit.Equal(t, "cookies", len(known.Header["Set-Cookie"])+len(fresh.Header["Set-Cookie"]), 0)
		wantText(t, box.Await(ada, noteSubject).Body, "/forgot-password")
		code := box.TakeCode(bob)

		for _, email := range []string{ada, bob} {
			asks := testkit.Crowd(6, func(i int) *testkit.Answer { return signUpWith(shop.Guest.On(i), email, "") })
			testkit.Equal(t, "further asks for "+email, asks.Tally(), Tally{"202": 4, "rate_limited": 2})
			fromOne := testkit.Crowd(7, func(i int) *testkit.Answer { return signUpWith(fromAddress(shop.Guest.On(i), 99), email, "wrong") })
			testkit.Equal(t, "one address's guesses at "+email, fromOne.Tally(), Tally{"invalid_request": 5, "rate_limited": 2})
			fromMany := testkit.Crowd(8, func(i int) *testkit.Answer { return signUpWith(fromAddress(shop.Guest.On(i), i), email, "wrong") })
			testkit.Equal(t, "others' guesses at "+email, fromMany.Tally(), Tally{"invalid_request": 5, "rate_limited": 3})
		}
		signUpWith(shop.Guest, bob, code).Refused("rate_limited")
		awaitMails(t, shop, "id > 0", 0)
		testkit.Equal(t, "notes, and all mail, to the known email", []int{len(box.Find(ada, noteSubject)), len(box.Find(ada, ""))}, []int{5, 5})

		shop.Exec("UPDATE sign_ups SET expires_at = 1")
		signUpWith(shop.Guest, bob, "").Want(http.StatusAccepted)
	}, behindProxy())
}

func TestPagesRefuseTheCommonestPasswords(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	page := shop.Guest.With("Origin", shop.URL)
	page.Post("/accounts", JSON{"email": ada, "password": "PassWord"}).Invalid("commonest")
	page.Holding(page.SignUp(testkit.Credentials(ada))).
		Post("/account/password", JSON{"password": testkit.Password, "new_password": "12345678"}).Invalid("new_password")
	shop.Guest.Post("/accounts", JSON{"email": bob, "password": "password"}).Want(http.StatusCreated)
}

func TestASessionLastsAsLongAsItsKindNeeds(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option())
	hoursLeft := func(c *testkit.Client) float64 {
		for _, session := range testkit.Read[testkit.List[JSON]](c.Get("/account/sessions")).Data {
			if end, err := time.Parse(time.RFC3339, session["expires_at"].(string)); err == nil && session["current"] == true {
				return time.Until(end).Round(time.Hour).Hours()
			}
		}
		return 0
	}
	page, early := shop.Guest.With("Origin", shop.URL), shop.SignUp(ada)
	testkit.Equal(t, "a test shopper's hours", hoursLeft(shop.Shopper()), 24)
	testkit.Equal(t, "a shopper's hours", hoursLeft(page.Holding(page.SignIn(ada, ""))), 720)
	shop.Hire(box, ada, "manager")
	testkit.Equal(t, "the hours of a session from before the role", hoursLeft(early), 12)
	testkit.Equal(t, "staff's hours in a browser", hoursLeft(page.Holding(page.SignIn(ada, ""))), 12)
	testkit.Equal(t, "staff's hours in a program", hoursLeft(page.Holding(shop.Guest.SignIn(ada, ""))), 720)
}
