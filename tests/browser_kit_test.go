package tests

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

const browserEmail = "shopper@example.com"

// signUpInBrowser makes an account and waits to be led on to a path.
func signUpInBrowser(b *browser.Browser, next string) {
	b.Visit("/sign-up?next=" + url.QueryEscape(next))
	typeCredentials(b, testkit.Password)
	b.See("Sign out")
}

func typeCredentials(b *browser.Browser, password string) {
	b.Type("Email", browserEmail)
	b.Type("Password", password+"\n")
}

// nextCaptcha waits for a captcha other than the last, and returns its id.
func nextCaptcha(b *browser.Browser, last string) string {
	return b.Await(fmt.Sprintf(`[document.querySelector("[name=captcha_id]").value].find((id) => id !== %q)`, last))
}

// ownerAtConsole opens a page of the console, and is led back to it by signing in as a new owner.
func ownerAtConsole(b *browser.Browser, shop *testkit.Shop, path string) {
	password := strings.TrimSpace(shop.Run("admin", "owner", "merchant@example.com"))
	b.Visit(path)
	b.Type("Email", "merchant@example.com")
	b.Type("Password", password+"\n")
	b.Await(fmt.Sprintf("location.pathname + location.search === %q", path))
}

// seeFaultBeside waits for the words to stand beside the field with the label.
func seeFaultBeside(b *browser.Browser, label, words string) {
	b.Await(fmt.Sprintf(`[...document.querySelectorAll(".field:has([aria-invalid=true])")].some((field) =>
		field.querySelector("label").innerText === %q && field.querySelector(".fault").innerText.includes(%q))`, label, words))
}

// setClockTime fills a date-and-time input, whose keys depend on the browser's language.
func setClockTime(b *browser.Browser, name, local string) {
	input := fmt.Sprintf(`document.querySelector("[name=%s]")`, name)
	b.Await(fmt.Sprintf(`%s.value = %q, %[1]s.dispatchEvent(new Event("change"))`, input, local))
}

// markupName must come out of every page as it went in.
const markupName = `<script>alert("x")</script> O'Neil 秒杀 🎉`

// desk is a browser in which a member of staff is signed in.
type desk struct {
	*browser.Browser
	t     *testing.T
	shop  *testkit.Shop
	box   *testkit.Mailbox
	staff testkit.User
}

func openDesk(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox, origin string) desk {
	t.Helper()
	d := desk{Browser: browser.Open(t, origin), t: t, shop: shop, box: box, staff: shop.Hire(box, browserEmail, "owner").Account()}
	d.Visit("/sign-in?next=" + url.QueryEscape("/admin/shoppers"))
	typeCredentials(d.Browser, testkit.Password)
	d.See("Email starts with")
	return d
}

func newDesk(t *testing.T, opts ...testkit.Option) desk {
	t.Helper()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, append(opts, box.Option())...)
	return openDesk(t, shop, box, shop.URL)
}

// answer presses a button of the open dialog, and waits until that has closed.
func (d desk) answer(words string) {
	d.t.Helper()
	d.Click(words)
	d.Await(`!document.querySelector("dialog")`)
}

// decline presses a button and says no to its question.
func (d desk) decline(words string) {
	d.t.Helper()
	d.Click(words)
	d.answer("Go back")
}

// clickInRow presses a button in the table row that holds some words.
func (d desk) clickInRow(words, button string) {
	d.t.Helper()
	d.Await(fmt.Sprintf(`[...document.querySelectorAll("tr button")].filter((e) =>
		e.ariaBusy !== "true" && e.innerText === %q && e.closest("tr").innerText.includes(%q)).map((e) => e.click()).length`, button, words))
}

func (d desk) seeFigure(name, value string) {
	d.t.Helper()
	d.Await(fmt.Sprintf(`[...document.querySelectorAll("dt")].some((e) => e.innerText === %q && e.nextSibling.innerText === %q)`, name, value))
}

func (d desk) seeState(state string) {
	d.t.Helper()
	d.Await(fmt.Sprintf(`document.querySelector(".heading .badge")?.innerText === %q`, state))
}

func (d desk) seeFault(label, words string) {
	d.t.Helper()
	d.Focused(label)
	d.Await(fmt.Sprintf(`document.activeElement.parentNode.querySelector(".fault")?.innerText.includes(%q)`, words))
}

// seeNoChanges demotes the member to read-only, and checks which buttons a page then has.
func (d desk) seeNoChanges(path, words string, buttons ...string) {
	d.t.Helper()
	d.shop.Admin.Patch("/admin/staff/"+d.staff.ID, JSON{"role": "read_only"}).Want(http.StatusOK)
	d.Visit(path)
	d.See(words)
	offered := d.Await(`"buttons: " + [...document.querySelectorAll("main button")].filter((e) => e.checkVisibility()).map((e) => e.innerText)`)
	testkit.Equal(d.t, path, offered, "buttons: "+strings.Join(buttons, ","))
}

// keepAnOwner lets the desk's member step down.
func (d desk) keepAnOwner() { d.shop.Hire(d.box, "partner@example.com", "owner") }
