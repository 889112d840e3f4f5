package localserver

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
)

// Authority is Pebble, Let's Encrypt's ACME server for tests, in this process. To it, every name means loopback.
// Its clients wait until Open says where to check their challenges.
type Authority struct {
	// Roots verify the certificates that it issues.
	Roots *x509.CertPool

	store     *db.MemoryStore
	signer    *ca.CAImpl
	server    *httptest.Server
	names     net.Listener
	trustFile string
	routes    http.Handler
	opened    chan struct{}

	mu     sync.Mutex
	issued []string
}

// hastenPebble turns off the delays and the random faults, which only variables can do.
var hastenPebble = sync.OnceValue(func() error {
	return errors.Join(os.Setenv("PEBBLE_VA_NOSLEEP", "1"), os.Setenv("PEBBLE_WFE_NONCEREJECT", "0"))
})

func quiet() *log.Logger { return log.New(io.Discard, "", 0) }

// StartAuthority starts one whose certificates last for validity. It keeps a file in dir.
func StartAuthority(dir string, validity time.Duration) (*Authority, error) {
	if err := hastenPebble(); err != nil {
		return nil, err
	}
	names, err := net.Listen("tcp", loopback+":0")
	if err != nil {
		return nil, err
	}
	go dns.ActivateAndServe(names, nil, dns.HandlerFunc(answerWithLoopback)) //nolint:errcheck // It fails only once Close has run.

	a := &Authority{
		Roots: x509.NewCertPool(), store: db.NewMemoryStore(), names: names,
		trustFile: filepath.Join(dir, "authority.pem"), opened: make(chan struct{}),
	}
	a.signer = ca.New(quiet(), a.store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: uint64(validity.Seconds())}})
	a.Roots.AddCert(a.signer.GetRootCert(0).Cert)
	a.server = httptest.NewTLSServer(http.HandlerFunc(a.serve))
	return a, os.WriteFile(a.trustFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: a.server.Certificate().Raw}), 0o600)
}

// Settings make a shop get its certificates here, and serve them on free ports of loopback.
func (a *Authority) Settings(domains string) Env {
	return Env{
		"SECKILL_DOMAIN": domains, "SECKILL_ACME_URL": a.server.URL + wfe.DirectoryPath, "SECKILL_ACME_CA_FILE": a.trustFile,
		"SECKILL_HTTPS_LISTEN": loopback + ":0", "SECKILL_HTTP_PORT": "0",
	}
}

// Open lets the clients in, and checks all their challenges at one instance.
func (a *Authority) Open(instance *Server) {
	port := func(address string) int { return int(netip.MustParseAddrPort(address).Port()) }
	checker := va.New(quiet(), port(instance.HTTPAddress), port(instance.HTTPSAddress), false, a.names.Addr().String(), a.store)
	front := wfe.New(quiet(), a.store, checker, a.signer, []string{"authority.test"}, false, false, 0, 0)
	a.routes = front.Handler()
	close(a.opened)
}

// Issued lists the certificates that clients have fetched, by their serial numbers in hex.
func (a *Authority) Issued() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.issued)
}

// Close stops it.
func (a *Authority) Close() error {
	a.server.CloseClientConnections()
	a.server.Close()
	return a.names.Close()
}

func (a *Authority) serve(w http.ResponseWriter, r *http.Request) {
	select {
	case <-r.Context().Done():
	case <-a.opened:
		if serial, fetches := strings.CutPrefix(r.URL.Path, "/certZ/"); fetches {
			a.mu.Lock()
			a.issued = append(a.issued, serial)
			a.mu.Unlock()
		}
		a.routes.ServeHTTP(w, r)
	}
}

func answerWithLoopback(w dns.ResponseWriter, query *dns.Msg) {
	reply := new(dns.Msg).SetReply(query)
	if asked := query.Question[0]; asked.Qtype == dns.TypeA {
		reply.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: asked.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}, A: net.ParseIP(loopback)}}
	}
	_ = w.WriteMsg(reply) // A lost answer fails the challenge, which says so.
}
