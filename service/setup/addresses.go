package setup

import (
	"context"
	"crypto/subtle"
	"crypto/tls"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"seckill/domain"
	"seckill/internal/seal"
)

// ProbeHeader carries the key with which the shop asks for itself at its public address.
const ProbeHeader = "Seckill-Probe"

const (
	maxProbeBytes = 1 << 10
	// A certificate is usually renewed with a third of its life left. At a sixth, that is overdue.
	overdueShare = 6
)

// Sender is where the shop takes a request to come from.
type Sender struct {
	// Address is the client's, as far as trusted proxies vouch for it, and Peer is the other end of the connection.
	Address netip.Addr `json:"address"`
	Peer    string     `json:"peer"`
	// Forwards says that Address is not a trusted proxy, yet has sent an X-Forwarded-For.
	Forwards bool `json:"forwards"`
	// IsUnnamed says that the peer is a trusted proxy, and has named no client.
	IsUnnamed bool `json:"unnamed"`
}

func (s *Service) probeKey() string { return hex.EncodeToString(seal.Key(s.Secret, "set-up probe")) }

// IsProbe reports whether a key is this shop's.
func (s *Service) IsProbe(key string) bool {
	return subtle.ConstantTimeCompare([]byte(key), []byte(s.probeKey())) == 1
}

// echo is what came of a probe.
type echo struct {
	status int
	// Sender is how the shop saw the probe. Its address is invalid unless this very shop has answered.
	Sender
	// isDirect says that no proxy stood in between.
	isDirect bool
	tls      *tls.ConnectionState
}

// probe asks the public address for this shop, as a shopper would, but follows no redirect.
func (s *Service) probe(ctx context.Context) (e echo, err error) {
	var own string
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) { own = got.Conn.LocalAddr().String() }})
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.Shop.PublicURL+"/api/v1/probe", nil)
	if err != nil {
		return e, err
	}
	request.Header.Set(ProbeHeader, s.probeKey())
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return e, err
	}
	defer response.Body.Close()
	e.status, e.tls = response.StatusCode, response.TLS
	if e.status == http.StatusOK {
		_ = json.NewDecoder(io.LimitReader(response.Body, maxProbeBytes)).Decode(&e.Sender) // Another site's answer leaves it empty.
	}
	e.isDirect = e.Peer == own
	return e, nil
}

// checkAddresses checks the public address, its certificate if it has one, and the addresses of clients.
func (s *Service) checkAddresses(ctx context.Context, visitor *Visitor) (checks []Check) {
	address := s.Shop.PublicURL
	e, err := s.probe(ctx)
	switch {
	case err != nil:
		checks = append(checks, found("address_unreachable", "url", address, "error", err.Error()))
	case !e.Address.IsValid():
		checks = append(checks, found("address_foreign", "url", address, "status", strconv.Itoa(e.status)))
	case IsLocal(address):
		checks = append(checks, found("address_local", "url", address))
	case e.tls == nil:
		checks = append(checks, found("address_plain", "url", address))
	default:
		checks = append(checks, found("address_reached", "url", address))
	}
	if refusal, is := errors.AsType[*tls.CertificateVerificationError](err); is {
		checks = append(checks, found("certificate_refused", "error", refusal.Err.Error()))
	} else if alert, is := errors.AsType[*net.OpError](err); is && alert.Op == "remote error" {
		// A server breaks off the handshake while it has no certificate for the name.
		checks = append(checks, found("certificate_refused", "error", "the server offers none"))
	} else if e.tls != nil {
		checks = append(checks, s.checkExpiry(e.tls))
	}
	return append(checks, s.checkSenders(e, visitor))
}

func (s *Service) checkExpiry(connection *tls.ConnectionState) Check {
	leaf := connection.PeerCertificates[0]
	until := stamp(domain.Time(leaf.NotAfter.UnixMilli()))
	if leaf.NotAfter.Sub(s.Store.Now().UTC()) < leaf.NotAfter.Sub(leaf.NotBefore)/overdueShare {
		return found("certificate_ending", "at", until)
	}
	return found("certificate_valid", "at", until)
}

// checkSenders judges by the probe, and by the visitor's request, which alone may have come from outside.
func (s *Service) checkSenders(e echo, visitor *Visitor) Check {
	switch {
	case e.Forwards:
		return found("proxy_untrusted", "address", e.Address.String())
	case visitor != nil && visitor.Forwards:
		return found("proxy_untrusted", "address", visitor.Address.String())
	case e.IsUnnamed && !e.isDirect:
		return found("proxy_silent", "address", e.Address.String())
	case visitor != nil && !IsLocal(s.Shop.PublicURL) && (visitor.Address.IsPrivate() || visitor.Address.IsLoopback()):
		return found("client_private", "address", visitor.Address.String())
	case visitor != nil:
		return found("client_seen", "address", visitor.Address.String())
	case !e.Address.IsValid():
		return found("client_unknown")
	}
	return found("client_seen", "address", e.Address.String())
}

// IsLocal reports whether a URL leads no further than this machine.
func IsLocal(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	host := strings.ToLower(u.Hostname())
	return host == "" || strings.HasSuffix("."+host, ".localhost") || net.ParseIP(host).IsLoopback() || net.ParseIP(host).IsUnspecified()
}
