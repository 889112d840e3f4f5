package tests

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

const (
	newPassword    = "a better password"
	confirmSubject = "Confirm your email"
	resetSubject   = "Reset your password"
	inviteSubject  = "You are invited"
)

func confirmEmail(c *testkit.Client, link testkit.Link) *testkit.Answer {
	return c.Post("/email-confirmations", JSON{"token": link.Token})
}

func resetPassword(c *testkit.Client, link testkit.Link, password string) *testkit.Answer {
	return c.Post("/password-resets/confirm", JSON{"token": link.Token, "password": password})
}

func acceptInvitation(c *testkit.Client, link testkit.Link, password string) *testkit.Answer {
	return c.Post("/invitations/accept", JSON{"token": link.Token, "password": password})
}

func askForAdasReset(c *testkit.Client, box *testkit.Mailbox) testkit.Link {
	c.Post("/password-resets", JSON{"email": ada}).Want(http.StatusNoContent)
	return box.Link(ada, resetSubject)
}

func changeEmail(c *testkit.Client, box *testkit.Mailbox, email string) testkit.Link {
	c.Post("/account/email", testkit.Credentials(email)).Want(http.StatusNoContent)
	return box.Link(email, confirmSubject)
}

func invite(c *testkit.Client, box *testkit.Mailbox, email, role string) testkit.Link {
	c.Post("/admin/invitations", JSON{"email": email, "role": role}).Want(http.StatusCreated)
	return box.Link(email, inviteSubject)
}

func TestEachLinkWorksOnceEvenInARace(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		shopper := shop.Unconfirmed(ada)
		testkit.Equal(t, "verified at first", shopper.Account().EmailVerified, false)
		confirmation := box.Link(ada, confirmSubject)
		answers := testkit.Crowd(4, func(i int) *testkit.Answer { return confirmEmail(shop.Guest.On(i), confirmation) })
		testkit.Equal(t, "confirmations", answers.Tally(), Tally{"204": 1, "invalid_request": 3})
		testkit.Equal(t, "verified", shopper.Account().EmailVerified, true)
		shopper.Post("/account/email-confirmations", nil).Refused("invalid_state")

		reset := askForAdasReset(shop.Guest, box)
		answers = testkit.Crowd(4, func(i int) *testkit.Answer {
			return resetPassword(shop.Guest.On(i), reset, newPassword+strconv.Itoa(i))
		})
		testkit.Equal(t, "resets", answers.Tally(), Tally{"204": 1, "invalid_request": 3})

		invitation := invite(shop.Admin, box, bob, "manager")
		answers = testkit.Crowd(4, func(i int) *testkit.Answer { return acceptInvitation(shop.Guest.On(i), invitation, newPassword) })
		testkit.Equal(t, "invitations accepted", answers.Tally()[testkit.Created], 1)
		wantOnly(t, answers, testkit.Created, "invalid_request", "email_taken")
		acceptInvitation(shop.Guest, invitation, newPassword).Invalid("token")
	})
}

func TestLinksExpireServeOnePurposeAndIgnoreTheHostHeader(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option(), testkit.Setting("SECKILL_PUBLIC_URL", "https://shop.example"))
	guest := shop.Guest.With("Host", "elsewhere.example").With("X-Forwarded-Host", "elsewhere.example")
	shop.Unconfirmed(ada)
	confirmation, reset := box.Link(ada, confirmSubject), askForAdasReset(guest, box)
	invitation := invite(guest.As(shop.Admin.Token), box, bob, "owner")

	for page, c := range map[string]struct {
		link testkit.Link
		life time.Duration
	}{"confirm-email": {confirmation, 24 * time.Hour}, "reset-password": {reset, time.Hour}, "invitation": {invitation, 7 * 24 * time.Hour}} {
		testkit.Equal(t, "the link", c.link.Page, "https://shop.example/"+page)
		shop.Guest.Page("/" + page).Want(http.StatusOK)
		testkit.Equal(t, "the life of "+page, shop.Number("SELECT expires_at - created_at FROM links WHERE purpose = ?", page), int(c.life.Milliseconds()))
	}
	resetPassword(guest, confirmation, newPassword).Invalid("token")
	acceptInvitation(guest, reset, testkit.Password).Invalid("token")
	confirmEmail(guest, invitation).Invalid("token")
	confirmEmail(guest, testkit.Link{}).Invalid("token")

	shop.Exec("UPDATE links SET expires_at = ?", time.Now().Add(-time.Second).UnixMilli())
	confirmEmail(guest, confirmation).Invalid("token")
	resetPassword(guest, reset, newPassword).Invalid("token")
	acceptInvitation(guest, invitation, newPassword).Invalid("token")

	guest.Holding(guest.SignIn(ada, "")).Post("/account/email-confirmations", nil).Want(http.StatusNoContent)
	confirmEmail(guest, box.Link(ada, confirmSubject)).Want(http.StatusNoContent)
}

func TestAResetEndsEverySessionAndKeepsTwoStep(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		shopper := shop.SignUp(ada)
		code := shopper.Enrol().RecoveryCodes[0]
		shopper.AwaitEverywhere("/orders", testkit.OK)
		earlier, link := askForAdasReset(shop.Guest, box), askForAdasReset(shop.Guest, box)

		resetPassword(shop.Guest, link, "short").Invalid("password")
		resetPassword(shop.Guest, link, newPassword).Want(http.StatusNoContent)

		shopper.AwaitEverywhere("/orders", "unauthenticated")
		resetPassword(shop.Guest, earlier, testkit.Password).Invalid("token")
		shop.Guest.SignIn(ada, code).Refused("unauthenticated")
		shop.Guest.Post("/sessions", JSON{"email": ada, "password": newPassword}).Refused("code_required")
		shop.Guest.Post("/sessions", JSON{"email": ada, "password": newPassword, "code": code}).Want(http.StatusCreated)
		box.Await(ada, "was changed")
	})
}

func TestAResetTakesAnUnconfirmedAccountFromWhoeverTurnedOnTwoStep(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		squatter := shop.Unconfirmed(ada)
		squatter.Enrol()

		resetPassword(shop.Guest, askForAdasReset(shop.Guest, box), newPassword).Want(http.StatusNoContent)

		user := testkit.Read[testkit.Session](shop.Guest.Post("/sessions", JSON{"email": ada, "password": newPassword})).User
		testkit.Equal(t, "the account", user, testkit.User{ID: user.ID, Email: ada, Role: "shopper", Kind: "person", Language: "en", EmailVerified: true})
		squatter.AwaitEverywhere("/orders", "unauthenticated")
		box.Await(ada, "turned off")
	})
}

func TestAResetDoesNotSayWhetherTheAddressIsKnown(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option())
	shop.SignUp(ada)

	ask := func(email string) Tally {
		return testkit.Crowd(12, func(int) *testkit.Answer { return shop.Guest.Post("/password-resets", JSON{"email": email}) }).Tally()
	}
	want := Tally{"204": 10, "rate_limited": 2}
	testkit.Equal(t, "answers for an unknown address", ask(bob), want)
	testkit.Equal(t, "answers for a known address", ask(strings.ToUpper(ada)), want)

	box.Await(ada, resetSubject)
	testkit.Equal(t, "mails to the unknown address", len(box.Find(bob, "")), 0)
}

func TestAnEmailChangesOnceTheNewOneIsConfirmed(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		const moved = "lovelace@example.com"
		shopper := shop.Unconfirmed(ada)
		shop.SignUp(bob)
		oldConfirmation, oldReset := box.Link(ada, confirmSubject), askForAdasReset(shop.Guest, box)
		shopper.Post("/account/email", testkit.Credentials(bob)).Want(http.StatusNoContent)
		wantNone(t, "the mail to a taken address", box.Await(bob, "already has an account").Body, "#")
		late := changeEmail(shopper, box, "late@example.com")
		shop.SignUp("late@example.com")
		confirmEmail(shop.Guest, late).Refused("email_taken")

		link := changeEmail(shopper, box, moved)
		testkit.Equal(t, "the email before confirming", shopper.Account().Email, ada)
		confirmEmail(shop.Guest, link).Want(http.StatusNoContent)

		box.Await(ada, "Your email at")
		shop.Guest.SignIn(moved, "").Want(http.StatusCreated)
		shop.Guest.SignIn(ada, "").Refused("unauthenticated")
		confirmEmail(shop.Guest, oldConfirmation).Invalid("token")
		resetPassword(shop.Guest, oldReset, newPassword).Invalid("token")
	})
}

func TestChangingTheEmailEarnsNoSecondOrder(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		shopper, sale := shop.SignUp(ada), shop.NewSale(Plan{Stock: []int{10, 10}})
		buy := func(i int) *testkit.Answer {
			return shopper.On(i).Buy(sale, itemOf(sale, i/2%2))
		}
		testkit.Equal(t, "answers", testkit.Crowd(20, buy).Tally(), Tally{testkit.Created: 1, "already_ordered": 19})

		confirmEmail(shop.Guest, changeEmail(shopper, box, bob)).Want(http.StatusNoContent)
		shopper = shop.Guest.Holding(shop.Guest.SignIn(bob, ""))

		testkit.Equal(t, "answers under the new email", testkit.Crowd(4, buy).Tally(), Tally{"already_ordered": 4})
		testkit.Equal(t, "units left", shop.Left(sale), 19)
	})
}

func TestANewerRequestOrARemovalVoidsTheLinksBeforeIt(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		mistake, meant := invite(shop.Admin, box, bob, "owner"), invite(shop.Admin, box, bob, "read_only")
		acceptInvitation(shop.Guest, mistake, testkit.Password).Invalid("token")
		member := shop.Guest.Holding(acceptInvitation(shop.Guest, meant, testkit.Password)).Account()
		shop.Admin.Post("/admin/invitations", JSON{"email": bob, "role": "read_only"}).Refused("invalid_state")
		for _, role := range []string{"manager", "shopper"} {
			promotion := invite(shop.Admin, box, bob, "owner")
			shop.Admin.Patch("/admin/staff/"+member.ID, JSON{"role": role}).Want(http.StatusOK)
			acceptInvitation(shop.Guest, promotion, testkit.Password).Invalid("token")
		}

		shopper := shop.SignUp(ada)
		older, newer := askForAdasReset(shop.Guest, box), askForAdasReset(shop.Guest, box)
		resetPassword(shop.Guest, older, newPassword).Invalid("token")
		for range 11 {
			shopper.Post("/account/email", JSON{"email": "right@example.com", "password": "not the password"}).Refused("forbidden")
		}
		typo, right := changeEmail(shopper, box, "typo@example.com"), changeEmail(shopper, box, "right@example.com")
		confirmEmail(shop.Guest, typo).Invalid("token")
		wantText(t, string(shopper.Get("/account/email").Body), "right@example.com")
		wantNone(t, "the preview", string(shop.Guest.Post("/link-previews", JSON{"token": right.Token}).Want(http.StatusOK).Body), ada)
		shopper.Delete("/account/email").Want(http.StatusNoContent)
		confirmEmail(shop.Guest, right).Invalid("token")

		shop.Admin.Post("/admin/shoppers/"+shopper.Account().ID+"/block", nil).Want(http.StatusOK)
		resetPassword(shop.Guest, newer, newPassword).Refused("forbidden")
	})
}
