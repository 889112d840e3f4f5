package tests

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

const (
	annsAddress = "ann.lee@gmail.com"
	annsAlias   = "annlee+shoes@googlemail.com"
)

//test:race
func TestAMailboxGetsOneAccount(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		shop.Hire(box, "annlee+staff@gmail.com", "manager")
		mover, addresses := shop.Unconfirmed(bob), []string{annsAddress, annsAlias}
		move := changeEmail(mover, box, "annlee+move@gmail.com")
		var codes []string
		for _, email := range addresses {
			signUpWith(shop.Guest, email, "").Want(http.StatusAccepted)
			codes = append(codes, box.TakeCode(email))
		}

		answers := testkit.Crowd(2, func(i int) *testkit.Answer { return signUpWith(shop.Guest.On(i), addresses[i], codes[i]) })

		testkit.Equal(t, "accounts made", answers.Tally()[testkit.Created], 1)
		wantOnly(t, answers, testkit.Created, "email_taken", "invalid_request")
		account := cells(t, shop, "SELECT email FROM users WHERE role = 'shopper' AND mailbox IS NOT NULL")[0]
		confirmEmail(shop.Guest, move).Refused("email_taken")
		signUpWith(shop.Guest, "annlee@gmail.com", "").Want(http.StatusAccepted)
		wantText(t, box.Await("annlee@gmail.com", noteSubject).Body, "Sign in with "+account)
		mover.Post("/account/email", testkit.Credentials("a.nnlee@gmail.com")).Want(http.StatusNoContent)
		wantText(t, box.Await("a.nnlee@gmail.com", "already has an account").Body, "sign in with "+account)
		shop.Guest.Post("/password-resets", JSON{"email": "annlee+lost@gmail.com"}).Want(http.StatusNoContent)
		box.Await(account, resetSubject)

		ann := shop.Guest.Holding(shop.Guest.SignIn(account, ""))
		confirmEmail(shop.Guest, changeEmail(ann, box, "annlee+new@gmail.com")).Want(http.StatusNoContent)
	}, testkit.Instances(2))
}

func TestASharedMailboxCountsForItsOldestShopper(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		// No account is confirmed until all exist, as in a shop that had no mail server.
		emails := []string{"annlee@gmail.com", annsAddress, annsAlias, "annlee+4@gmail.com"}
		var anns []*testkit.Client
		for _, email := range emails {
			anns = append(anns, shop.Unconfirmed(email))
		}
		confirm := func(i int) { confirmEmail(shop.Guest, box.Link(emails[i], confirmSubject)).Want(http.StatusNoContent) }
		wantRight := func(holder int, refused ...int) {
			// A new sale waits for every instance to catch up, so that polling does not run into the limit on joins.
			sale := shop.NewSale(Plan{Rules: JSON{"mode": "queue", "require_verified_email": true}})
			for on := range shop.Instances {
				testkit.Eventually(t, "the mailbox counts for account "+strconv.Itoa(holder)+" alone", func() bool {
					return anns[holder].On(on).Join(sale).Status == http.StatusCreated && !slices.ContainsFunc(refused, func(i int) bool {
						return !strings.Contains(string(anns[i].On(on).Join(sale).Body), `"mailbox_shared"`)
					})
				})
			}
		}

		confirm(3)
		wantRight(3)
		for i := range 3 {
			confirm(i)
		}
		wantRight(0, 1, 2, 3)
		shop.Admin.Post("/admin/shoppers/"+anns[0].Account().ID+"/block", nil).Want(http.StatusOK)
		wantRight(1, 2, 3)
		anns[1].Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)
		wantRight(2, 3)
		confirmEmail(shop.Guest, changeEmail(anns[2], box, ada)).Want(http.StatusNoContent)
		wantRight(3)
	}, testkit.Instances(2))
}

func TestAShopperSeesWhereEachEntryStands(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shopper, other := shop.Shopper(), shop.Shopper()
		standing := func() (lines []string) {
			for _, entry := range testkit.ReadAll[JSON](shopper, "/account/entries?limit=2") {
				lines = append(lines, fmt.Sprint(entry["kind"], " ", entry["status"], " ", entry["ahead"]))
			}
			return lines
		}
		won, calledOff, room, soldOut := drawSale(shop, 1), drawSale(shop, 1), queueSale(shop, 30*time.Minute), shop.NewSale(waitlisted(1))
		enterAll([]*testkit.Client{shopper}, won)
		enterAll([]*testkit.Client{shopper}, calledOff)
		shopper.Join(room).Want(http.StatusCreated)
		shop.Shopper().Buy(soldOut, nil).Want(http.StatusCreated)
		other.Waitlist(soldOut, nil).Want(http.StatusCreated)
		shopper.Waitlist(soldOut, nil).Want(http.StatusCreated)
		testkit.Equal(t, "at first", standing(), []string{"waitlist waiting 1", "waiting_room entered <nil>", "draw entered <nil>", "draw entered <nil>"})
		testkit.Equal(t, "another shopper's", len(testkit.ReadAll[JSON](other, "/account/entries?limit=9")), 1)

		drawNow(t, shop, won)
		shop.Edit(room, JSON{"starts_at": time.Now()})
		for _, sale := range []testkit.Sale{calledOff, soldOut} {
			shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK)
		}
		shopper.AwaitStanding(room, "the turn has come", func(s testkit.Standing) bool { return s.Pass != "" })
		testkit.Eventually(t, "each has moved on", func() bool {
			return slices.Equal(standing(), []string{"waitlist ended <nil>", "waiting_room admitted <nil>", "draw called_off <nil>", "draw won <nil>"})
		})
	})
}

func TestBrowserListsEntriesWithTheOrders(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shopper, over := shop.SignUp(browserEmail), drawSale(shop, 1)
	enterAll([]*testkit.Client{shopper}, drawSale(shop, 1))
	enterAll([]*testkit.Client{shopper}, over)
	shop.Admin.Post(over.AdminPath()+"/end", nil).Want(http.StatusOK)
	shopper.Join(queueSale(shop, 30*time.Minute)).Want(http.StatusCreated)
	shopper.Buy(shop.NewSale(Plan{}), nil).Want(http.StatusCreated)
	b := browser.Open(t, shop.URL)
	b.Visit("/orders")
	typeCredentials(b, testkit.Password)
	for _, words := range []string{"Entries close", "Waiting room", "Held", "Past entries", "Called off"} {
		b.See(words)
	}
	b.Look("orders-and-entries")
}
