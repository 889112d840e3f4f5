package tests

import (
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

// openMailedLink loads the link in a mail afresh.
func openMailedLink(b *browser.Browser, link testkit.Link) {
	b.Leave()
	b.Visit("/" + path.Base(link.Page) + "#" + link.Token)
}

func TestBrowserSignsUpWithAMailedCode(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option())
	b := browser.Open(t, shop.URL)
	b.Visit("/sign-up?next=/account")
	typeCredentials(b, "password")
	b.See("not be a very common one")
	b.Type("Password", testkit.Password+"\n")
	b.Focused("Code from the mail")
	b.Click("Change email")
	b.Focused("Email")
	b.Type("Password", testkit.Password+"\n")
	b.Type("Code from the mail", "12345\n")
	b.See("isn’t the code in the mail")
	b.Click("Send it again")
	b.See("Another mail is on its way")
	b.Await(`!document.body.innerText.includes("isn’t the code")`)
	b.Look("sign-up-code")
	b.Type("Code from the mail", box.TakeCode(browserEmail)+"\n")
	b.See("Confirmed")
}

func TestBrowserPromisesNoMailWithoutAServer(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	draw := drawSale(shop, 1)
	b := browser.Open(t, shop.URL)
	signUpInBrowser(b, "/account")
	b.Click("Send the link again")
	b.See("can’t send email")
	b.Visit(draw.Path())
	b.Click("Enter the draw")
	b.See("can’t email you")
	b.Visit("/forgot-password")
	b.See("can’t send email")
	b.Type("Email", browserEmail+"\n")
	b.See("No link was sent")
	b.Look("forgot-password-no-mail")

	b.Click("Sign out")
	b.See("Sign in")
	ownerAtConsole(b, shop, "/admin/attention")
	b.See("No mail server is set")
	shop.Exec("UPDATE users SET maker_id = 0")
	shop.Exec("UPDATE shop SET held_since = ?", time.Now().UnixMilli())
	b.See("seckill reopen")
	b.Look("console-attention-no-mail")
	b.Visit("/admin/tokens")
	b.See("Unknown: review it")
	b.Look("console-tokens-makers")
	b.Visit("/admin/staff")
	b.Click("Invite someone")
	b.See("only if you set one")
}

func TestBrowserConfirmsAndChangesAnEmail(t *testing.T) {
	t.Parallel()
	const newEmail = "moved@example.com"
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option())
	b := browser.Open(t, shop.URL)
	shop.Unconfirmed(browserEmail)
	box.Link(browserEmail, confirmSubject) // the one from signing up
	b.Visit("/account")
	typeCredentials(b, testkit.Password)
	b.See("Not confirmed")
	b.Click("Send the link again")
	b.See("sent a link to " + browserEmail)
	b.Look("account")
	openMailedLink(b, box.Link(browserEmail, confirmSubject))
	b.See("Confirm your email")
	b.Look("confirm-email")
	b.Click("Confirm email")
	b.See("Email confirmed")

	b.Click("Account")
	b.See("Confirmed")
	b.Click("Change email")
	b.Type("New email", newEmail)
	b.Type("Current password", "not the password\n")
	b.See("isn’t your current password")
	b.Focused("Current password")
	b.LookInTheDark("account-email")
	b.Type("Current password", testkit.Password+"\n")
	b.See("written to " + newEmail)
	b.Reload()
	b.See("Your email changes to " + newEmail)
	b.Look("email-pending")
	link := box.Link(newEmail, confirmSubject)
	openMailedLink(b, link)
	b.See("to " + newEmail)
	b.Click("Confirm email")
	b.See("Email confirmed")
	openMailedLink(b, link)
	b.See("Email confirmed")
	openMailedLink(b, testkit.Link{Page: link.Page, Token: "cutshort"})
	b.See("no longer works")
	b.Look("dead-link")
	b.Click("Go to your account")
	b.See(newEmail)
}

func TestBrowserResetsAForgottenPassword(t *testing.T) {
	t.Parallel()
	const password = "a password to remember"
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option())
	shop.SignUp(browserEmail)
	b := browser.Open(t, shop.URL)
	b.Visit("/reset-password")
	b.Click("Ask for a new link")
	b.See("Remembered it?")
	b.Visit("/account")
	b.Click("Forgot your password?")
	b.See("Remembered it?")
	b.Look("forgot-password")
	b.Type("Email", browserEmail+"\n")
	b.See("Check your email")

	openMailedLink(b, box.Link(browserEmail, resetSubject))
	b.See("Choose a new password")
	b.Look("reset-password")
	b.Type("New password", password+"\n")
	b.See("Password changed")
	b.Await(`location.hash === ""`)
	b.Click("Sign in")
	typeCredentials(b, password)
	b.See("No sales right now")
	b.See("Sign out")
}

func TestBrowserAcceptsAnInvitation(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option())
	b := browser.Open(t, shop.URL)
	openMailedLink(b, invite(shop.Admin, box, browserEmail, "manager"))
	b.See("Join the shop’s staff")
	b.See(browserEmail + " is invited to join as a manager")
	b.Look("invitation")
	b.Type("Password", testkit.Password+"\n")
	b.See("You’re on the staff")
	b.See("Sign out")
	testkit.Equal(t, "managers", shop.Number("SELECT COUNT(*) FROM users WHERE email = ? AND role = 'manager'", browserEmail), 1)
}

func TestBrowserTurnsTwoStepOnSignsInWithItAndTurnsItOff(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	b := browser.Open(t, shop.URL)
	signUpInBrowser(b, "/account")
	b.Click("Set up")
	b.Focused("Current password")
	b.Type("Current password", testkit.Password+"\n")
	secret := strings.ReplaceAll(b.Await(`document.querySelector("code")?.innerText`), " ", "")
	codeIn := func(wait time.Duration) string {
		code, err := totp.GenerateCode(secret, time.Now().Add(wait))
		testkit.Must(t, err)
		return code + "\n"
	}
	b.Await(`document.querySelector("main img").naturalWidth`)
	b.Type("Code from the app", "12345\n")
	b.See("That code is wrong")
	b.Look("two-step-scan")
	b.Type("Code from the app", codeIn(0))
	b.Click("Copy")
	b.See("The codes are copied")
	b.Look("two-step-codes")
	first := saveRecoveryCodes(t, b)

	// A code counts once, so the app's next one is needed.
	for _, code := range []string{codeIn(30 * time.Second), first[0] + "\n"} {
		b.Click("Sign out")
		b.See("No sales right now")
		b.Visit("/account")
		typeCredentials(b, testkit.Password)
		b.Focused("Two-step code")
		b.Look("sign-in-code")
		b.Type("Two-step code", code)
		b.See("New recovery codes")
	}

	prove := func(code string) {
		b.Type("Current password", testkit.Password)
		b.Type("Two-step code", code+"\n")
	}
	b.Click("New recovery codes")
	prove(first[1])
	second := saveRecoveryCodes(t, b)
	b.Click("Turn off")
	prove(first[2])
	b.See("That code is wrong")
	prove(second[0])
	b.See("Two-step sign-in is off")
	shop.Guest.Post("/sessions", testkit.Credentials(browserEmail)).Want(http.StatusCreated)
}

// saveRecoveryCodes downloads the codes on show, and puts them away.
func saveRecoveryCodes(t *testing.T, b *browser.Browser) []string {
	t.Helper()
	shown := b.Await(`document.querySelector("ul.secret")?.innerText`)
	testkit.Equal(t, "file of codes", b.Download("Download", "recovery-codes.txt"), shown+"\n")
	b.Click("I’ve saved them")
	b.Await(`!document.querySelector("ul.secret")`)
	codes := strings.Fields(shown)
	testkit.Equal(t, "recovery codes", len(codes), 20)
	return codes
}

func TestBrowserRevokesASessionAndChangesThePassword(t *testing.T) {
	t.Parallel()
	const password = "a password to remember"
	shop := testkit.Embedded(t)
	other := shop.SignUp(browserEmail)
	b := browser.Open(t, shop.URL)
	b.Visit("/account")
	typeCredentials(b, testkit.Password)
	b.Click("Revoke")
	b.See("is signed out")
	other.Get("/account").Refused("unauthenticated")

	phone := shop.Guest.With("User-Agent", "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Safari/604.1")
	phone.Post("/sessions", testkit.Credentials(browserEmail)).Want(http.StatusCreated)
	b.Reload()
	b.See("Safari on iPhone")
	b.Click("Change password")
	b.Type("Current password", testkit.Password)
	b.Look("account-password")
	b.Type("New password", password+"\n")
	b.See("Your password is changed")
	b.Await(`!document.body.innerText.includes("iPhone")`)
	shop.Guest.Post("/sessions", JSON{"email": browserEmail, "password": password}).Want(http.StatusCreated)
}

func TestBrowserDownloadsItsDataAndDeletesTheAccount(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shopper := shop.SignUp(browserEmail)
	order := shopper.Buy(shop.NewSale(Plan{}), nil).Want(http.StatusCreated).Order()
	b := browser.Open(t, shop.URL)
	b.Visit("/account")
	typeCredentials(b, testkit.Password)
	wantText(t, b.Download("Download my data", "my-data.json"), browserEmail, order.ID)

	b.Click("Delete my account")
	b.Click("Cancel")
	b.Click("Delete my account")
	b.Type("Current password", testkit.Password+"\n")
	b.See("while an order is held")
	b.Look("account-delete")
	shopper.Cancel(order).Want(http.StatusOK)
	b.Click("Yes, delete it")
	b.See("Your account is deleted")
	b.See("Sign in")
	shop.Guest.Post("/sessions", testkit.Credentials(browserEmail)).Refused("unauthenticated")
}

func TestBrowserFindsOutThatTwoStepIsOnAfterALostAnswer(t *testing.T) {
	t.Parallel()
	b := browser.Open(t, testkit.Embedded(t).URL)
	signUpInBrowser(b, "/account")
	b.Click("Set up")
	b.Type("Current password", testkit.Password+"\n")
	code, err := totp.GenerateCode(strings.ReplaceAll(b.Await(`document.querySelector("code")?.innerText`), " ", ""), time.Now())
	testkit.Must(t, err)
	b.Await(`Boolean(window.send ??= fetch) && Boolean(window.fetch = async (url, options) => {
		const answer = await send.call(window, url, options);
		if (url.endsWith("/confirm")) throw new TypeError("lost");
		return answer;
	})`)
	b.Type("Code from the app", code+"\n")
	b.See("may never have reached you")
	b.Reload()
	b.See("may never have reached you")
	b.Look("two-step-unseen")
}
