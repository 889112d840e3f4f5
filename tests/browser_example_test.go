package tests

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

// merchantURL picks an address that is another site than the shop's 127.0.0.1, so that no cookie is shared.
func merchantURL(t *testing.T) string {
	_, port, err := localserver.FreeAddr()
	testkit.Must(t, err)
	return "http://localhost:" + port
}

func startMerchant(t *testing.T, env []string, args ...string) {
	merchant, err := localserver.Start(localserver.Spec{Path: testkit.Merchant(t), Args: args, Env: env, Ready: func(log string) error {
		if !strings.Contains(log, "Corner Store is open") {
			return errors.New("it is not open yet")
		}
		return nil
	}})
	testkit.Must(t, err)
	t.Cleanup(merchant.Kill)
}

// askPlainly sends a request without a cookie, and returns the page and where it redirects to.
func askPlainly(t *testing.T, method, address, form string) (page, location string) {
	request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(form))
	testkit.Must(t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := http.DefaultTransport.RoundTrip(request)
	testkit.Must(t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	testkit.Must(t, err)
	return string(content), response.Header.Get("Location")
}

func TestBrowserGoesFromTheMerchantsPageThroughTheWaitingRoomToAConfirmedOrder(t *testing.T) {
	t.Parallel()
	const secret = "a secret of the merchant, which is long enough"
	site := merchantURL(t)
	b := browser.Open(t, site)
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_ALLOWED_ORIGINS", site), testkit.Setting("SECKILL_CHECKOUT_URL", site+"/checkout"),
		testkit.Setting("SECKILL_IDENTITY_ISSUER", site), testkit.Setting("SECKILL_IDENTITY_SECRET", secret),
		testkit.Setting("SECKILL_IDENTITY_SIGN_IN_URL", site+"/sign-in"))
	product := shop.Admin.Post("/admin/products", JSON{"title": "Kettle", "variants": []JSON{{"sku": "K-1", "price": 5000, "stock": 2}}}).Product()
	request := testkit.SaleRequest(product, 2)
	request["mode"], request["captcha"] = "queue", true
	request["starts_at"], request["ends_at"] = time.Now().Add(time.Hour), time.Now().Add(2*time.Hour)
	sale := shop.Admin.Post("/admin/sales", request).Sale()
	shop.Guest.Await(sale.Path(), testkit.OK)
	token := strings.TrimSpace(shop.Run("admin", "token", "--role", "checkout"))
	startMerchant(t, []string{"SECKILL_IDENTITY_SECRET=" + secret, "CHECKOUT_TOKEN=" + token}, "-url", site, "-seckill", shop.URL, "-sale", sale.ID)

	b.Visit("/")
	b.Click("Sign in")
	b.Type("Your name", "ada\n")
	b.Click("Join without a wish")
	b.See("you get a random place")
	b.Look("merchant-room")
	shop.Edit(sale, JSON{"starts_at": time.Now()})
	b.See("It’s your turn")
	b.Type("Type the digits you see", shop.SolveCaptcha(b.Await(
		`document.querySelector("seckill-sale").shadowRoot.querySelector("[name=captcha_id]").value`)))
	b.Click("Buy now")
	b.Click("Check out")
	b.See("1 × K-1, for 19.99 USD")
	b.Look("merchant-checkout")
	adasLink := b.Await("location.href")
	b.Click("Pay")
	b.See("is confirmed")
	orders := shop.Orders(sale)
	testkit.Equal(t, "orders", len(orders), 1)
	testkit.Equal(t, "status", orders[0].Status, "paid")
	testkit.Equal(t, "units left", shop.Left(sale), 1)

	// The checkout refuses another person's link and a forged one, and charges nothing for a hold that is lost.
	shopper := shop.Shopper()
	lost := shopper.Buy(shop.NewSale(Plan{}), nil).Order()
	link := testkit.Read[struct{ URL string }](shopper.Pay(lost, "external")).URL
	shopper.Cancel(lost).Want(http.StatusOK)
	forged := strings.TrimSuffix(link, filepath.Ext(link)) + filepath.Ext(adasLink)
	for address, want := range map[string]string{adasLink: "is not yours", forged: "is not yours", link: "we have not charged you"} {
		page, _ := askPlainly(t, http.MethodPost, address, "")
		wantText(t, page, want)
	}
}

// A stand-in for "go run" starts the shop that the tests have built already.
func TestTheExampleStartsASeckillThatTrustsIt(t *testing.T) {
	t.Parallel()
	site, dir := merchantURL(t), t.TempDir()
	pidFile := filepath.Join(dir, "pid")
	script := fmt.Sprintf("#!/bin/sh\necho $$ > %q; shift 2; exec %q \"$@\" --captcha-pool=0", pidFile, testkit.Binary(t))
	syscall.ForkLock.RLock() // A child that was forked meanwhile would hold the file open, which keeps it from running.
	err := os.WriteFile(filepath.Join(dir, "go"), []byte(script), 0o700)
	syscall.ForkLock.RUnlock()
	testkit.Must(t, err)
	startMerchant(t, []string{"PATH=" + dir, "TMPDIR=" + dir, "SECKILL_LISTEN=127.0.0.1:0"}, "-url", site)
	text, err := os.ReadFile(pidFile)
	testkit.Must(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	testkit.Must(t, err)
	demo, err := os.FindProcess(pid)
	testkit.Must(t, err)
	defer func() { testkit.Must(t, demo.Kill()) }()

	page, _ := askPlainly(t, http.MethodGet, site, "")
	seckill := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(page)
	methods, _ := askPlainly(t, http.MethodGet, seckill+"/api/v1/payment-methods", "")
	wantText(t, methods, `"external"`)
	signIn := func(back string) string {
		_, location := askPlainly(t, http.MethodPost, site+"/sign-in?return_to="+url.QueryEscape(back), "name=ada")
		return location
	}
	testkit.Equal(t, "where a stranger's link leads", signIn(seckill+"@elsewhere.example/"), "/")
	token := strings.TrimPrefix(signIn(seckill+"/orders"), seckill+"/orders#token=")
	session, _ := askPlainly(t, http.MethodPost, seckill+"/api/v1/sessions/exchange", fmt.Sprintf(`{"token": %q}`, token))
	wantText(t, session, `"subject":"ada"`)
}
