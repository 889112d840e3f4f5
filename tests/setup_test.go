package tests

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"math/big"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"

	"seckill/internal/testkit"
	"seckill/internal/testkit/fakestripe"
)

type setupCheck struct{ Name, State, Finding, Message string }

// wantFindings reads the set-up checks, and fails unless they have these findings among others.
func wantFindings(t *testing.T, staff *testkit.Client, want ...string) {
	t.Helper()
	checks := setupChecks(staff, "")
	for _, finding := range want {
		if !hasFinding(checks, finding) {
			t.Errorf("want the finding %s in %+v", finding, checks)
		}
	}
}

func setupChecks(staff *testkit.Client, query string) []setupCheck {
	return testkit.Read[struct{ Checks []setupCheck }](staff.Get("/admin/setup" + query)).Checks
}

func hasFinding(checks []setupCheck, finding string) bool {
	return slices.ContainsFunc(checks, func(c setupCheck) bool { return c.Finding == finding && !strings.Contains(c.Message, "{") })
}

func awaitFinding(t *testing.T, shop *testkit.Shop, finding string) {
	t.Helper()
	testkit.Eventually(t, "the set-up checks find "+finding, func() bool { return hasFinding(setupChecks(shop.Admin, ""), finding) })
}

func unlimitedChecks() testkit.Option { return limits("GET /admin/setup=100000/1m") }

func TestTheDoctorFindsMailJobsAndClocks(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.MySQL(t, box.Option(), testkit.WithBank(), testkit.Instances(1), testkit.Setting("SECKILL_NO_JOBS", "true"), unlimitedChecks())
	address := "--public-url=" + shop.URL
	out, err := shop.Try("doctor", address)
	wantText(t, fmt.Sprint(err), "exit status 1", "before a sale: jobs")
	wantText(t, out, "Start seckill worker", "has had no test mail", "The clocks agree.")

	shop.Worker()
	awaitFinding(t, shop, "jobs_running")
	wantText(t, shop.Run("doctor", address, "--mail-to", ada), "took a test mail")
	box.Await(ada, "A test mail")

	shop.Admin.Post("/admin/test-mails", JSON{"to": "nobody"}).Invalid("to")
	shop.Admin.Post("/admin/test-mails", JSON{"to": testkit.RefusedRecipient}).Want(http.StatusNoContent)
	wantFindings(t, shop.Admin, "mail_refused", "address_local", "client_seen", "payment_ready")
	signIns := box.Connections.Load()
	wantFindings(t, shop.Admin, "mail_refused")
	testkit.Equal(t, "sign-ins after a reload", box.Connections.Load(), signIns)
	box.Down.Store(true)
	out, _ = shop.Try("doctor", address)
	wantText(t, out, "The mail server does not let the shop in")

	late := setupChecks(shop.Admin, fmt.Sprint("?clock=", time.Now().Add(-time.Hour).UnixMilli()))
	testkit.Equal(t, "a browser's wrong clock is found", hasFinding(late, "clock_browser"), true)
	shop.Exec(`INSERT INTO observations VALUES ('process elsewhere', ?, '{"host":"far","skew":9000000000,"failing":["send mail"]}')`,
		time.Now().Add(time.Hour).UnixMilli())
	wantFindings(t, shop.Admin, "clock_apart", "jobs_failing")
	shop.Exec("UPDATE observations SET at = 1 WHERE name = 'process elsewhere'")
	wantFindings(t, shop.Admin, "clocks_agree")
}

// proxyTo returns a proxy that sends whatever it is asked for to the shop. It names its client unless it is silent.
func proxyTo(shop *atomic.Pointer[url.URL], isSilent *atomic.Bool) *httptest.Server {
	return httptest.NewUnstartedServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(shop.Load())
		if !isSilent.Load() {
			r.SetXForwarded()
		}
	}})
}

// certificateUntil makes a year's certificate for loopback, and a file with which a process trusts it.
func certificateUntil(t *testing.T, end time.Time) (*tls.Config, string) {
	public, key, err := ed25519.GenerateKey(nil)
	testkit.Must(t, err)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotBefore: end.AddDate(-1, 0, 0), NotAfter: end, IPAddresses: []net.IP{{127, 0, 0, 1}}}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, key)
	testkit.Must(t, err)
	file := filepath.Join(t.TempDir(), "root.pem")
	testkit.Must(t, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), 0o600))
	return &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{signed}, PrivateKey: key}}}, file
}

func TestTheDoctorFindsAddressesProxiesAndCertificates(t *testing.T) {
	t.Parallel()
	var target atomic.Pointer[url.URL]
	var isSilent, hasNone atomic.Bool
	plain, secure := proxyTo(&target, &isSilent), proxyTo(&target, &isSilent)
	config, root := certificateUntil(t, time.Now().AddDate(0, 0, 9))
	config.GetConfigForClient = func(*tls.ClientHelloInfo) (_ *tls.Config, err error) {
		if hasNone.Load() {
			err = os.ErrNotExist
		}
		return nil, err
	}
	secure.TLS = config
	plain.Start()
	secure.StartTLS()
	t.Cleanup(plain.Close)
	t.Cleanup(secure.Close)
	// The public name is never looked up, since the shop sends its requests through the proxy on loopback.
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_PUBLIC_URL", "http://shop.example"),
		testkit.Setting("HTTP_PROXY", plain.URL), testkit.Setting("NO_PROXY", "localhost"))
	own, err := url.Parse(shop.URL)
	testkit.Must(t, err)
	target.Store(own)

	wantFindings(t, shop.Admin, "address_plain", "client_private", "mail_unset", "payment_unset")
	wantFindings(t, shop.Admin.With("X-Forwarded-For", "203.0.113.9"), "client_seen")
	wantFindings(t, shop.Admin.With("X-Forwarded-For", "203.0.113.9, 198.51.100.1"), "proxy_untrusted")
	shop.Admin.Post("/admin/test-mails", JSON{"to": ada}).Refused("invalid_state")
	shop.Guest.Get("/probe").Refused("not_found")
	isSilent.Store(true)
	wantFindings(t, shop.Admin, "proxy_silent")
	target.Store(own.JoinPath("elsewhere"))
	wantFindings(t, shop.Admin, "address_foreign")
	target.Store(own)

	out, _ := shop.Try("doctor", "--public-url="+secure.URL)
	wantText(t, out, "The server cannot reach "+secure.URL, "The certificate is not trusted")
	shop.Env["SSL_CERT_FILE"] = root
	out, _ = shop.Try("doctor", "--public-url="+secure.URL)
	wantText(t, out, "has not been renewed")
	hasNone.Store(true)
	out, _ = shop.Try("doctor", "--public-url="+secure.URL)
	wantText(t, out, "the server offers none")
}

func TestTheSetUpChecksFindKeysAndWebhooks(t *testing.T) {
	t.Parallel()
	var published atomic.Value
	published.Store(JSON{})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(published.Load()) }))
	t.Cleanup(site.Close)
	s := startStripeShop(t, testkit.Embedded,
		testkit.Setting("SECKILL_IDENTITY_ISSUER", testkit.Issuer), testkit.Setting("SECKILL_IDENTITY_JWKS_URL", site.URL), unlimitedChecks())
	awaitFinding(t, s.Shop, "payment_pretend")
	tries := s.stripe.Calls(fakestripe.ListDisputes)
	wantFindings(t, s.Admin, "keys_unreadable", "webhook_untested", "mail_to_files")
	testkit.Equal(t, "tries of the key after a reload", s.stripe.Calls(fakestripe.ListDisputes), tries)

	published.Store(JSON{"keys": []any{}})
	s.postEvent(0, []byte("{}"), "forged").Refused("invalid_request")
	wantFindings(t, s.Admin, "keys_unfit", "webhook_refused")

	public, _, err := ed25519.GenerateKey(nil)
	testkit.Must(t, err)
	published.Store(JSON{"keys": []any{jose.JSONWebKey{Key: public}}})
	s.paidBill()
	wantFindings(t, s.Admin, "keys_read", "webhook_arrived")

	s.Exec("UPDATE payments SET paid_at = paid_at - 3600000")
	s.Exec("UPDATE observations SET at = 1 WHERE name LIKE '%webhook stripe'")
	wantFindings(t, s.Admin, "webhook_missing")

	s.stripe.Withhold(fakestripe.ReadDisputes)
	out, _ := s.Try("doctor", "--public-url="+s.URL)
	wantText(t, out, "these permissions at Stripe: Disputes: Read")
	s.stripe.GoDown()
	out, _ = s.Try("doctor", "--public-url="+s.URL)
	wantText(t, out, "Stripe does not answer")
}

func TestBrowserLeadsToTheSetUpAndSendsATestMail(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.Visit("/admin")
	d.See("Set-up to mend before sale day")
	d.Look("home-with-set-up")
	d.Visit("/admin/setup")
	d.See("Shoppers have no way to pay.")
	d.Look("set-up")
	d.Click("Send a test mail")
	d.answer("Send")
	d.See("took a test mail")

	d.SetLanguage("zh-CN")
	for _, page := range [][2]string{{"", "活动前需要修复的配置"}, {"/attention", "目前没有需要处理的事项"}, {"/webhooks", "还没有 Webhook"}, {"/setup", "接收了测试邮件"}} {
		d.Visit("/admin" + page[0])
		d.See(page[1])
	}
	d.Look("zh-set-up")
}
