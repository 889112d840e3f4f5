package notify

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"syscall"
	"time"

	"code.dny.dev/ssrf"

	"seckill/domain"
)

const maxURLBytes = 2000

// IsPublic reports whether an address lies outside this machine, its networks and the ranges that IANA reserves.
func IsPublic(address netip.Addr) bool { return ssrf.New().SafeAddr(address.Unmap()) == nil }

// CheckURL refuses a URL that cannot be a webhook's. A host name's IP address can change, so newClient checks that
// at each call.
func CheckURL(text string, allowPrivate bool) error {
	u, ok := domain.ParseWebURL(text)
	if !ok || len(text) > maxURLBytes {
		return domain.Invalid("url", "not_a_url", "must be an http or https address of at most {most_bytes} bytes", maxURLBytes)
	}
	address, err := netip.ParseAddr(u.Hostname())
	local := strings.HasSuffix("."+strings.ToLower(strings.TrimSuffix(u.Hostname(), ".")), ".localhost")
	if !allowPrivate && (local || err == nil && !IsPublic(address)) {
		return domain.Invalid("url", "private_address", "is a private address, which needs SECKILL_WEBHOOKS_ALLOW_PRIVATE")
	}
	return nil
}

// newClient guards against server-side request forgery: it checks the IP address that it is about to dial. It uses
// no proxy and follows no redirect, as either would get around that check.
func newClient(allowPrivate bool) *http.Client {
	dialer := &net.Dialer{Timeout: callTimeout, Control: func(_, target string, _ syscall.RawConn) error {
		if address, _ := netip.ParseAddrPort(target); !allowPrivate && !IsPublic(address.Addr()) {
			return errors.New("the address is private")
		}
		return nil
	}}
	return &http.Client{
		Transport: &http.Transport{
			DialContext:         dialer.DialContext,
			TLSHandshakeTimeout: callTimeout,
			IdleConnTimeout:     time.Minute,
			MaxIdleConnsPerHost: workersPerWebhook,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}
