package promises

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/pquerna/otp/totp"
	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

// moveWebhook points the webhook at a receiver that verifies with the old secret.
// The result lists the numbers of the events that have come from the sale "first come".
func (f *fixture) moveWebhook() (calls func() []int) {
	verifier, err := standard.NewWebhook(f.WebhookSecret)
	testkit.Must(f.t, err)
	var mu sync.Mutex
	var numbers []int
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		body, err := io.ReadAll(request.Body)
		if err != nil {
			return // The shop stopped in the middle of the call.
		}
		var payload struct {
			Data struct {
				SaleID string `json:"sale_id"`
				Number int
			}
		}
		if err := verifier.Verify(body, request.Header); err != nil || json.Unmarshal(body, &payload) != nil {
			f.t.Errorf("the call %s is not JSON signed with the old secret: %v", body, err)
		}
		mu.Lock()
		defer mu.Unlock()
		if payload.Data.SaleID == f.SaleIDs["first come"] {
			numbers = append(numbers, payload.Data.Number)
		}
	}))
	// The shop stops first, so that it never calls a port that has been given up.
	f.t.Cleanup(receiver.Close)
	f.t.Cleanup(func() { testkit.Must(f.t, f.Instances[0].Stop()) })
	f.Admin.Patch("/admin/webhooks/"+f.WebhookID, JSON{"url": receiver.URL}).Want(http.StatusOK)
	return func() []int {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(numbers)
	}
}

// restoreStripe gives the fake the two sessions that it had when the fixture was recorded.
func (f *fixture) restoreStripe() {
	for _, name := range []string{"card", "disputed"} {
		payment := f.Order(f.order(name)).Payments[0]
		form := url.Values{
			"expires_at":                             {strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10)},
			"line_items[0][quantity]":                {"1"},
			"line_items[0][price_data][currency]":    {strings.ToLower(payment.Currency)},
			"line_items[0][price_data][unit_amount]": {strconv.Itoa(payment.Amount)},
		}
		request, err := http.NewRequest(http.MethodPost, f.stripe.URL+"/v1/checkout/sessions?"+form.Encode(), nil)
		testkit.Must(f.t, err)
		request.Header.Set("Authorization", "Bearer "+fakestripe.SecretKey)
		response, err := http.DefaultClient.Do(request)
		testkit.Must(f.t, err)
		testkit.Must(f.t, response.Body.Close())
		testkit.Equal(f.t, "Stripe's status", response.StatusCode, http.StatusOK)
	}
	f.disputeAtStripe()
}

func (f *fixture) wantTheBacklog(calls func() []int) {
	testkit.Eventually(f.t, "the backlog has come", func() bool { return len(calls()) >= len(f.Backlog) })
	testkit.Equal(f.t, "the webhook's events", calls(), f.Backlog)
}

func (f *fixture) wantTheUnsentMail() {
	f.box.Await(emailOf("shipped"), "has shipped")
	f.box.Await(emailOf("cancelled"), "is cancelled")
	for _, name := range []string{"shipped", "cancelled"} {
		// An entrant of a draw that is still to be made gets its commitment, which release 1 did not mail.
		mails := slices.DeleteFunc(f.box.Find(emailOf(name), ""), func(m testkit.Mail) bool { return strings.Contains(m.Subject, "You are in the draw") })
		testkit.Equal(f.t, "mails to "+name+", who has had the earlier ones", len(mails), 1)
	}
	link := f.box.Link(emailOf("invited"), "You are invited")
	invited := f.Guest.Holding(f.Guest.Post("/invitations/accept", JSON{"token": link.Token, "password": testkit.Password}))
	testkit.Equal(f.t, "the invited role", invited.Account().Role, "read_only")
}

func (f *fixture) signIn() {
	f.Guest.SignIn(emailOf("first"), "").Want(http.StatusCreated)
	f.Guest.SignIn(emailOf("blocked"), "").Refused("forbidden")
	f.Guest.SignIn(emailOf("manager"), "").Refused("code_required")
	// The next step's code is unused even in a fixture that was recorded a moment ago.
	code, err := totp.GenerateCode(f.TOTPSecret, time.Now().Add(30*time.Second))
	testkit.Must(f.t, err)
	f.Guest.SignIn(emailOf("manager"), code).Want(http.StatusCreated)
	f.Guest.SignIn(emailOf("manager"), f.RecoveryCode).Want(http.StatusCreated)
}

func (f *fixture) buyAndPay() {
	sale, shopper := f.sale("first come"), f.SignUp(emailOf("new"))
	left := f.Left(sale)
	testkit.Equal(f.t, "the order of an old key", f.as("transfer").WithKey("transfer").Buy(sale, nil).Order().ID, f.OrderIDs["transfer"])
	f.as("shipped").Buy(sale, nil).Refused("already_ordered")
	order := shopper.PayByBank(shopper.Buy(sale, JSON{"quantity": 2}).Order(), nil)
	testkit.Equal(f.t, "the new order", order.Status, "paid")
	testkit.Equal(f.t, "units left", f.Left(sale), left-2)
	f.NewSale(testkit.Plan{})

	coded := f.sale("codes")
	shopper.Redeem(coded, f.UsedCode).Want(http.StatusForbidden)
	shopper.Buy(coded, JSON{"pass": shopper.Redeem(coded, f.UnusedCode).Pass().Pass}).Want(http.StatusCreated)
}

func (f *fixture) settleOldPayments() {
	transfer := f.MarkPaid(f.order("transfer")).Order()
	testkit.Equal(f.t, "the order of the open transfer", transfer.Status, "paid")
	testkit.Equal(f.t, "its payments", len(transfer.Payments), 1)

	refund := f.Order(f.order("refund-due")).Refunds[0]
	testkit.Equal(f.t, "the order of the refund", f.Admin.Post("/admin/refunds/"+refund.ID+"/confirm", nil).Order().Status, "refunded")

	f.stripe.Pay(openSession)
	f.stripe.Dispute(disputedSession, "won")
	f.tellOfStripe()
	f.as("card").Post(f.order("card").Path()+"/payment-checks", nil).Want(http.StatusNoContent)
	f.AwaitStatus(f.order("card"), "paid")
	f.awaitDispute("won")
}

func (f *fixture) moveTheLines() {
	f.Edit(f.sale("later room"), JSON{"starts_at": time.Now()})
	for _, name := range []string{"started room", "later room"} {
		shopper, sale := f.as("second"), f.sale(name)
		shopper.Buy(sale, JSON{"pass": shopper.AwaitTurn(sale)}).Want(http.StatusCreated)
	}

	soldOut := f.sale("waitlist")
	f.as("first").Cancel(f.awaitHolder(soldOut)).Want(http.StatusOK)
	testkit.Equal(f.t, "who gets the cancelled unit", f.awaitHolder(soldOut).Email, emailOf("second"))
}

func (f *fixture) finishTheDraws() {
	f.Admin.Post(f.sale("waiting draw").AdminPath()+"/draw/beacon", JSON{"value": "4 8 15"}).Want(http.StatusOK)
	f.as("card").Enter(f.sale("open draw"), nil).Want(http.StatusCreated)
	f.Edit(f.sale("open draw"), JSON{"ends_at": time.Now()})

	for _, name := range []string{"finished draw", "waiting draw", "open draw"} {
		sale, proof := f.sale(name), filepath.Join(f.t.TempDir(), "proof.json")
		winner, _, _ := strings.Cut(f.awaitHolder(sale).Email, "@")
		write(f.t, proof, string(f.Guest.Get(sale.Path()+"/draw/proof").Want(http.StatusOK).Body))
		f.wantRank(sale, proof, winner, 1)

		f.as(winner).Cancel(f.awaitHolder(sale)).Want(http.StatusOK)
		next, _, _ := strings.Cut(f.awaitHolder(sale).Email, "@")
		f.wantRank(sale, proof, next, 2)
	}
}

// wantRank fails unless a draw's proof verifies, and gives a shopper's entry the rank.
func (f *fixture) wantRank(sale testkit.Sale, proof, name string, rank int) {
	f.t.Helper()
	ticket := testkit.Read[testkit.Ticket](f.as(name).Get(sale.Path() + "/entries/current"))
	if verdict := f.Run("draw", "verify", proof, "--entry", ticket.Entry); !strings.Contains(verdict, "has rank "+strconv.Itoa(rank)+" ") {
		f.t.Errorf("%s got the unit of sale %s, and should have rank %d:\n%s", name, sale.ID, rank, verdict)
	}
}
