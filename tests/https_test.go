package tests

import (
	"crypto/tls"
	"encoding/hex"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

const shopName, shopOrigin = "shop.test", "https://shop.test"

// servedSerial waits until an instance has a valid certificate for a name, and returns its serial number.
func servedSerial(t *testing.T, authority *localserver.Authority, instance *localserver.Server, name string) (serial string) {
	t.Helper()
	testkit.Eventually(t, name+" has a certificate", func() bool {
		conn, err := tls.Dial("tcp", instance.HTTPSAddress, &tls.Config{ServerName: name, RootCAs: authority.Roots})
		if err != nil {
			return false
		}
		defer conn.Close()
		serial = hex.EncodeToString(conn.ConnectionState().PeerCertificates[0].SerialNumber.Bytes())
		return true
	})
	return serial
}

func TestADomainIsServedOverHTTPS(t *testing.T) {
	t.Parallel()
	const alias = "xn--bcher-kva.test"
	authority, domains := testkit.NewAuthority(t, "https://Shop.Test/, bücher.test", 90*24*time.Hour)
	shop := testkit.Embedded(t, domains, testkit.WithMetrics(), testkit.Setting("SECKILL_ACME_EMAIL", "Owner@example.com"))
	instance := shop.Instances[0]
	authority.Open(instance)
	serial := servedSerial(t, authority, instance, shopName)
	servedSerial(t, authority, instance, alias)
	secure := func(c *testkit.Client, http2 bool) *testkit.Client {
		return c.At(shopOrigin, instance.HTTPSAddress, authority, http2)
	}

	for _, elsewhere := range []*testkit.Client{
		shop.Guest.At("http://shop.test", instance.HTTPAddress, authority, false),
		shop.Guest.At("http://stranger.test", instance.HTTPAddress, authority, false),
		shop.Guest.At("https://"+alias, instance.HTTPSAddress, authority, true),
	} {
		for _, path := range []string{"/sales/1?code=a%2Fb", "//stranger.test/a%2Fb", "/.well-known/acme-challenge/none"} {
			answer := elsewhere.Page(path).Want(http.StatusPermanentRedirect)
			testkit.Equal(t, "the redirect", answer.Header.Get("Location"), shopOrigin+path)
		}
	}
	testkit.Equal(t, "HSTS", secure(shop.Guest, true).Page("/").Want(http.StatusOK).Header.Get("Strict-Transport-Security"), "max-age=31536000")
	signUp := secure(shop.Guest, true).With("Origin", shopOrigin).Post("/accounts", testkit.Credentials(ada)).Want(http.StatusCreated)
	testkit.Equal(t, "the cookie is secure", strings.Contains(signUp.Header.Get("Set-Cookie"), "; Secure"), true)
	testkit.Equal(t, "days left", shop.Metric(instance, `seckill_certificate_seconds_left{name="shop.test"}`)/(24*60*60), 89)

	sale, shopper := shop.NewSale(testkit.Plan{Stock: []int{2}}), shop.Shopper()
	open := func(dial testkit.Dialer, http2 bool) *testkit.Stream {
		stream, err := dial(secure(shopper, http2), sale, 0)
		testkit.Must(t, err)
		return stream
	}
	streams := []*testkit.Stream{open(testkit.DialEvents, true), open(testkit.DialEvents, false), open(testkit.DialSocket, false)}
	testkit.Equal(t, "the stream's type", streams[0].Header.Get("Content-Type"), "text/event-stream")
	// The route has returned, so the open streams hold none of its slots.
	testkit.Eventually(t, "the streams have left their route", func() bool {
		return shop.Metric(instance, `seckill_http_request_seconds_count{route="GET /api/v1/sales/{id}/events",status="200"}`) == 2
	})
	secure(shopper, true).Buy(sale, nil).Want(http.StatusCreated)
	for _, stream := range streams {
		for message := (testkit.Message{}); message.Event != "order.held"; {
			var err error
			message, err = stream.Next()
			testkit.Must(t, err)
		}
		stream.Close()
	}
	testkit.Eventually(t, "the streams are closed", func() bool { return shop.Metric(instance, "seckill_streams_open") == 0 })

	// An open stream does not spoil the stop, and the certificates come through a new key and a backup.
	defer open(testkit.DialEvents, true).Close()
	testkit.Must(t, instance.Stop())
	wantNone(t, "the database", databaseText(t, shop), "PRIVATE KEY", "LS0tLS1CRUdJTi") // The second is PEM in base64.
	backup := filepath.Join(t.TempDir(), "backup.db")
	shop.Run("key", "change")
	shop.Run("backup", backup)
	shop.Run("restore", backup)
	testkit.Must(t, instance.Restart())
	testkit.Equal(t, "the certificate", servedSerial(t, authority, instance, shopName), serial)
	testkit.Equal(t, "certificates issued", len(authority.Issued()), 2)

	for flag, complaint := range map[string]string{
		"--domain=shop.test:8443":         "SECKILL_DOMAIN",
		"--domain=*.shop.test":            "SECKILL_DOMAIN",
		"--domain=127.0.0.1":              "SECKILL_DOMAIN",
		"--public-url=http://shop.test":   "leave it out, and it is " + shopOrigin,
		"--public-url=https://other.test": "leave it out, and it is " + shopOrigin,
		"--acme-email=owner":              "SECKILL_ACME_EMAIL",
		"--acme-ca-file=" + backup:        "holds no certificate",
	} {
		if _, err := shop.Try("audit", flag); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("%s should be refused with %q, but got %v", flag, complaint, err)
		}
	}
}

func TestColdInstancesShareOneCertificateThoughTheFirstDies(t *testing.T) {
	t.Parallel()
	authority, domains := testkit.NewAuthority(t, shopName, 90*24*time.Hour)
	shop := testkit.MySQL(t, domains, testkit.Instances(4))
	waiting := slices.Clone(shop.Instances)
	nextHolder := func() *localserver.Server {
		holds := func(instance *localserver.Server) bool { return strings.Contains(instance.Log(), "lock acquired") }
		testkit.Eventually(t, "an instance has the lock", func() bool { return slices.ContainsFunc(waiting, holds) })
		holder := waiting[slices.IndexFunc(waiting, holds)]
		waiting = slices.DeleteFunc(waiting, holds)
		return holder
	}
	nextHolder().Kill()
	shop.Exec("UPDATE certificate_locks SET expires_at = expires_at - 30000") // The lease runs out.
	orderer := nextHolder()
	testkit.Equal(t, "instances that wait", len(waiting), 2)

	authority.Open(waiting[0]) // Another instance answers the challenge.
	serial := servedSerial(t, authority, orderer, shopName)
	for _, instance := range waiting {
		testkit.Equal(t, "the certificate", servedSerial(t, authority, instance, shopName), serial)
	}
	testkit.Equal(t, "certificates issued", authority.Issued(), []string{serial})
}

func TestACertificateNearItsEndIsRenewed(t *testing.T) {
	t.Parallel()
	authority, domains := testkit.NewAuthority(t, shopName, 30*time.Minute)
	instance := testkit.Embedded(t, domains).Instances[0]
	authority.Open(instance)
	testkit.Eventually(t, "the second certificate is served", func() bool {
		return slices.Index(authority.Issued(), servedSerial(t, authority, instance, shopName)) == 1
	})
}

func TestAStoppingInstanceIsNotReadyButStillSells(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_STOP_DELAY", "1h"))
	sale, shopper := shop.NewSale(testkit.Plan{Stock: []int{1}}), shop.Shopper()
	shop.Guest.Page("/readyz").Want(http.StatusOK)
	stopped := make(chan error)
	go func() { stopped <- shop.Instances[0].Stop() }()
	testkit.Eventually(t, "the instance is not ready", func() bool { return shop.Guest.Page("/readyz").Status == http.StatusServiceUnavailable })
	shop.Guest.Page("/healthz").Want(http.StatusOK)
	shopper.Buy(sale, nil).Want(http.StatusCreated)
	shop.Instances[0].Kill()
	<-stopped
}
