package tests

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

// stateCase is one mode in one state, with what a shopper who takes part and a manager must see.
type stateCase struct {
	mode, steps string
	// Each of these is a list, with "|" between its items. A control that cannot be pressed is in brackets.
	shopperReads, shopperCan, staffRead, staffCan string
}

const (
	whileRunning = "Pause|Add stock|Add a variant|Extend holds|Post a notice|End sale|Withdraw"
	whilePaused  = "Resume|Add stock|Add a variant|Extend holds|Post a notice|End sale|Withdraw"
	afterEnd     = "Add stock|Add a variant|Extend holds|Post a notice|End sale|Withdraw"
	afterEntries = "Extend holds|Post a notice|End sale|Withdraw"
	afterDraw    = "Add stock|" + afterEntries
	onceClosed   = "Extend holds|Post a notice|Withdraw"
)

var stateCases = []stateCase{
	{"first_come", "later", "Upcoming|Starts in", "Have a presale code?|(Not open yet)", "Upcoming", whileRunning},
	{"first_come", "", "On sale|Ends in", "Buy now", "Open", whileRunning},
	{"first_come", "pause", "Paused|when it resumes", "(Paused)", "Paused", whilePaused},
	{"first_come", "postpone", "Upcoming|Starts in", "Have a presale code?|(Not open yet)", "Upcoming", whileRunning},
	{"first_come", "empty", "Sold out|come back on sale", "(Sold out)", "Sold out", whileRunning},
	{"first_come", "lapse", "Ended|This sale is over", "Browse sales", "Ended", afterEnd},
	{"first_come", "end", "Ended|This sale is over", "Browse sales", "Ended|Given back", onceClosed},
	{"first_come", "withdraw", "withdrawn", "Browse sales", "Withdrawn", "Extend holds"},

	{"waitlist", "empty", "Waitlist open", "Join the waitlist", "Sold out", whileRunning},
	{"waitlist", "empty wait unlist", "You’re on the waitlist", "Leave the waitlist|(Waiting for a unit)", "Sold out|still get the next units", whileRunning},
	{"waitlist", "empty wait end", "ended before a unit came to you", "Browse sales", "Ended", onceClosed},

	{"queue", "later", "Waiting room open|at random", "Have a presale code?|Join without a wish|Join the waiting room", "Upcoming", whileRunning},
	{"queue", "later pause", "Paused|at random", "Join without a wish|Join the waiting room", "Paused", whilePaused},
	{"queue", "", "back of the line", "Join without a wish|Join the waiting room", "Open", whileRunning},
	{"queue", "later wish", "we hold one unit for you", "Have a presale code?|Remove|(Waiting for your turn)", "Upcoming", whileRunning},
	{"queue", "later wish empty start", "Your wishes were all gone|The stock is gone", "(Sold out)", "Sold out", whileRunning},
	{"queue waitlist", "later wish empty start", "were all gone|You’re on the waitlist", "Leave the waitlist|(Waiting for a unit)", "Sold out", whileRunning},
	{"queue", "turn", "It’s your turn", "Buy now", "Open", whileRunning},
	{"queue", "turn pause", "Paused|You keep your turn", "(Paused)", "Paused", whilePaused},
	{"queue", "turn postpone", "Starts in|you get a random place", "Have a presale code?|Add to my wishes", "Upcoming", whileRunning},
	{"queue", "empty", "Sold out|only if units come back", "Join without a wish|Join the waiting room", "Sold out", whileRunning},
	{"queue", "turn empty", "Nothing is left to buy|The stock is gone", "(Sold out)", "Sold out", whileRunning},
	{"queue", "turn lapse", "This sale is over", "Browse sales", "Ended", afterEnd},
	{"queue", "turn end", "This sale is over", "Browse sales", "Ended", onceClosed},
	{"queue", "turn withdraw", "withdrawn", "Browse sales", "Withdrawn", "Extend holds"},

	{"draw", "later", "Upcoming|This sale is a draw", "(Not open yet)", "Upcoming", whileRunning},
	{"draw", "", "Draw open", "Enter the draw", "Open", whileRunning},
	{"draw", "enter postpone", "Starts in|You’re in the draw", "Withdraw my entry|(Entered)", "Upcoming", whileRunning},
	{"draw", "enter pause", "Paused|Your entry stands", "Withdraw my entry|(Entered)", "Paused|Not until you resume", whilePaused},
	{"draw", "enter pause lapse", "Paused|Your entry stands", "Browse sales", "Paused|Not until you resume", "Resume|" + afterEntries},
	{"beacon", "enter lapse", "Entries closed|have not been drawn yet", "Browse sales", "Awaiting draw|Needed now", "Pause|" + afterEntries},
	{"draw", "enter empty lapse drawn", "You weren’t drawn|next in rank", "Browse sales|Check the draw", "Drawn", "Pause|" + afterDraw},
	{"draw", "enter empty lapse drawn pause restock", "Paused|Your entry stands", "Browse sales|Check the draw", "Paused|until you resume", "Resume|" + afterDraw},
	{"draw", "enter empty lapse drawn end", "You weren’t drawn|no more units", "Browse sales|Check the draw", "Drawn", onceClosed},
	{"beacon", "enter lapse end", "Called off|No winners were drawn", "Browse sales", "Called off|No longer needed", onceClosed},
	{"draw", "enter withdraw", "withdrawn", "Browse sales", "Withdrawn|it was called off", "Extend holds"},
}

// arrange makes a case's sale, and takes it and the shopper through the case's steps.
func (c stateCase) arrange(t *testing.T, shop *testkit.Shop, shopper *testkit.Client) testkit.Sale {
	rules := map[string]JSON{
		"first_come": {}, "waitlist": {"waitlist": true}, "queue": {"mode": "queue"}, "queue waitlist": {"mode": "queue", "waitlist": true},
		"draw": {"mode": "draw"}, "beacon": {"mode": "draw", "beacon": "Lotto"},
	}[c.mode]
	later := time.Now().Add(30 * time.Minute)
	if strings.HasPrefix(c.steps, "later") {
		rules["starts_at"] = later
	}
	sale := shop.NewSale(Plan{Stock: []int{1}, Rules: rules})
	adjust := func(delta int) {
		shop.Admin.Post(sale.AdminPath()+"/stock-adjustments", JSON{"variant_id": sale.Items[0].VariantID, "delta": delta}).Want(http.StatusCreated)
	}
	steps := map[string]func(){
		"later":    func() {},
		"enter":    func() { shopper.Enter(sale, nil).Want(http.StatusCreated) },
		"wait":     func() { shopper.Waitlist(sale, nil).Want(http.StatusCreated) },
		"turn":     func() { shopper.Join(sale).Want(http.StatusCreated); shopper.AwaitTurn(sale) },
		"wish":     func() { shopper.Wish(sale, 0).Want(http.StatusCreated) },
		"start":    func() { shop.Edit(sale, JSON{"starts_at": time.Now()}) },
		"empty":    func() { adjust(-1) },
		"restock":  func() { adjust(1) },
		"unlist":   func() { shop.Edit(sale, JSON{"waitlist": false}) },
		"postpone": func() { shop.Edit(sale, JSON{"starts_at": later}) },
		"lapse":    func() { shop.Edit(sale, JSON{"ends_at": time.Now()}) },
		"drawn": func() {
			testkit.Eventually(t, "the draw is made", func() bool { return noticeOf(shop, sale).Secret != "" })
		},
		"pause":    func() { shop.Admin.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK) },
		"end":      func() { shop.Admin.Post(sale.AdminPath()+"/end", nil).Want(http.StatusOK) },
		"withdraw": func() { shop.Admin.Delete(sale.AdminPath()).Want(http.StatusNoContent) },
	}
	for step := range strings.FieldsSeq(c.steps) {
		steps[step]()
	}
	return sale
}

// seePage waits until a page has all the words, and just these controls among those that the selector finds.
func seePage(b *browser.Browser, path, words, selector, controls string) {
	b.Visit(path)
	for phrase := range strings.SplitSeq(words, "|") {
		b.See(phrase)
	}
	b.Await(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility())
		.map((e) => e.ariaDisabled === "true" ? "(" + e.innerText + ")" : e.innerText).join("|") === %q`, selector, controls))
}

func TestBrowserSaysWhatIsSoInEveryModeAndState(t *testing.T) {
	t.Parallel()
	staff := newDesk(t)
	shop := staff.shop
	shopper, tab := shop.SignUp(ada), browser.Open(t, shop.URL)
	tab.Visit("/sign-in")
	tab.Type("Email", ada)
	tab.Type("Password", testkit.Password+"\n")
	tab.See("Sign out")
	sales := make([]testkit.Sale, len(stateCases))
	for i, c := range stateCases {
		sales[i] = c.arrange(t, shop, shopper)
	}
	for i, c := range stateCases {
		t.Logf("%s: %s", c.mode, c.steps)
		seePage(tab, sales[i].Path(), c.shopperReads, "main :is(button, a.button.primary)", c.shopperCan)
		seePage(staff.Browser, sales[i].AdminPath(), c.staffRead, ".toolbar button", c.staffCan)
		badge, _, _ := strings.Cut(c.staffRead, "|")
		staff.seeState(badge)
	}
}
