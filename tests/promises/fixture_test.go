package promises

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

// engine is a kind of database. It names a fixture's files, and a folder of migrations.
type engine string

const (
	sqlite engine = "sqlite"
	mysql  engine = "mysql"

	// secretKey seals the MySQL fixture. The SQLite one has no key.
	secretKey = "the secret key of the fixtures"
)

// notes are what the people around a shop kept outside its database.
type notes struct {
	// Tokens and OrderIDs go by the caller's name, and SaleIDs by the sale's.
	Tokens, SaleIDs, OrderIDs map[string]string
	// TOTPSecret and RecoveryCode are the manager's.
	TOTPSecret, RecoveryCode string
	UsedCode, UnusedCode     string
	WebhookID, WebhookSecret string
	// Backlog holds the numbers of the events in the sale "first come" that the webhook has yet to get.
	Backlog []int
}

// fixture is a shop that is being recorded, or a copy of one that was.
type fixture struct {
	*testkit.Shop
	notes
	t       *testing.T
	release release
	engine  engine
	box     *testkit.Mailbox
	stripe  *fakestripe.Server
}

// newFixture sets up a shop with no data, and does not start it.
func newFixture(t *testing.T, r release, e engine) *fixture {
	t.Helper()
	f := &fixture{t: t, release: r, engine: e, box: testkit.NewMailbox(t), stripe: fakestripe.Start(t)}
	options := []testkit.Option{
		f.box.Option(), testkit.WithBank(),
		testkit.Setting("SECKILL_PUBLIC_URL", "https://shop.example.com"),
		testkit.Setting("SECKILL_STRIPE_API_URL", f.stripe.URL),
		testkit.Setting("SECKILL_STRIPE_SECRET_KEY", fakestripe.SecretKey),
		testkit.Setting("SECKILL_STRIPE_WEBHOOK_SECRET", fakestripe.WebhookSecret),
		testkit.Setting("SECKILL_WEBHOOKS_ALLOW_PRIVATE", "true"),
		// Events are kept for a hundred years, so that a fixture's age changes nothing.
		testkit.Setting("SECKILL_EVENT_RETENTION", "876000h"),
	}
	if e == sqlite {
		f.Shop = testkit.UnstartedEmbedded(t, options...)
	} else {
		f.Shop = testkit.UnstartedMySQL(t, append(options, testkit.Setting("SECKILL_SECRET_KEY", secretKey))...)
	}
	return f
}

// loadFixture sets up a shop with a release's data, and does not start it.
func loadFixture(t *testing.T, r release, e engine) *fixture {
	t.Helper()
	f := newFixture(t, r, e)
	testkit.Must(t, json.Unmarshal(contentOf(t, f.file(".notes.json")), &f.notes))
	if e == sqlite {
		testkit.Must(t, os.WriteFile(f.sqliteFile(), contentOf(t, f.file(".db")), 0o600))
		return f
	}
	// A dump sets variables of its session, so it needs a single connection.
	conn, err := f.DB.Conn(t.Context())
	testkit.Must(t, err)
	defer conn.Close()
	for statement := range strings.SplitSeq(strings.TrimSpace(string(contentOf(t, f.file(".sql")))), ";\n") {
		_, err := conn.ExecContext(t.Context(), statement)
		testkit.Must(t, err)
	}
	return f
}

// eachFixture runs a parallel subtest on a copy of each fixture of each release.
func eachFixture(t *testing.T, test func(*testing.T, *fixture)) {
	t.Helper()
	eachRelease(t, func(t *testing.T, r release) {
		for _, e := range []engine{sqlite, mysql} {
			t.Run(string(e), func(t *testing.T) {
				t.Parallel()
				test(t, loadFixture(t, r, e))
			})
		}
	})
}

func (f *fixture) file(suffix string) string { return f.release.path(string(f.engine) + suffix) }

func (f *fixture) sqliteFile() string { return filepath.Join(f.Env["SECKILL_DATA_DIR"], "seckill.db") }

func (f *fixture) version() int { return f.Number("SELECT MAX(version_id) FROM migrations") }

func (f *fixture) as(name string) *testkit.Client { return f.Guest.As(f.Tokens[name]) }

func (f *fixture) sale(name string) testkit.Sale { return testkit.Sale{ID: f.SaleIDs[name]} }

// order returns the order that a shopper placed in the sale "first come".
func (f *fixture) order(name string) testkit.Order { return testkit.Order{ID: f.OrderIDs[name]} }

func emailOf(name string) string { return name + "@example.com" }

// awaitDraw waits until a draw's notice has a field.
func (f *fixture) awaitDraw(sale testkit.Sale, field string) {
	f.t.Helper()
	testkit.Eventually(f.t, "the draw has its "+field, func() bool {
		value, _ := testkit.Read[JSON](f.Guest.Get(sale.Path() + "/draw"))[field].(string)
		return value != ""
	})
}

// tellOfStripe hands the shop the webhooks that wait at Stripe.
func (f *fixture) tellOfStripe() {
	f.t.Helper()
	for _, event := range f.stripe.TakeEvents() {
		signature := fakestripe.Signature(event.Body(), fakestripe.WebhookSecret, time.Now())
		f.Guest.With("Stripe-Signature", signature).Post("/providers/stripe/events", event.Body()).Want(http.StatusNoContent)
	}
}

// awaitDispute waits until the disputed payment has a state.
func (f *fixture) awaitDispute(state string) {
	f.t.Helper()
	testkit.Eventually(f.t, "the dispute is "+state, func() bool { return f.Order(f.order("disputed")).Payments[0].Dispute == state })
}

// awaitHolder waits until a sale of one unit has a held order, and returns it.
func (f *fixture) awaitHolder(sale testkit.Sale) testkit.Order {
	f.t.Helper()
	testkit.Eventually(f.t, "the unit is held", func() bool { return len(f.Holds(sale)) == 1 })
	return f.Holds(sale)[0]
}
