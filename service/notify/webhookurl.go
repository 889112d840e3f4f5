package notify

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"seckill/domain"
)

const (
	maxURLBytes = 2000

	// reserved holds what is not the public Internet, besides the ranges that
	// netip knows. The IPv6 ones can carry an IPv4 address inside.
	reserved = "0.0.0.0/8 100.64.0.0/10 192.0.0.0/24 198.18.0.0/15 240.0.0.0/4 ::/96 64:ff9b::/96 64:ff9b:1::/48 2001::/32 2002::/16 fec0::/10"
)

// IsPublic reports whether an address lies outside this machine and its networks.
func IsPublic(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	return address.IsGlobalUnicast() && !address.IsPrivate() && !slices.ContainsFunc(strings.Fields(reserved), func(network string) bool {
		return netip.MustParsePrefix(network).Contains(address)
	})
}

// CheckURL refuses what cannot be a webhook's address. What a name stands for is
// checked at each call, since it can change.
func CheckURL(text string, allowPrivate bool) error {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || len(text) > maxURLBytes {
		return domain.Invalid("url", "must be an http or https address of at most %d bytes", maxURLBytes)
	}
	address, err := netip.ParseAddr(u.Hostname())
	local := strings.HasSuffix("."+strings.ToLower(strings.TrimSuffix(u.Hostname(), ".")), ".localhost")
	if !allowPrivate && (local || err == nil && !IsPublic(address)) {
		return domain.Invalid("url", "is a private address, which needs SECKILL_WEBHOOKS_ALLOW_PRIVATE")
	}
	return nil
}

// newClient checks the very address that it is about to dial. It uses no proxy
// and follows no redirect, as either would lead elsewhere.
func newClient(allowPrivate bool) *http.Client {
	dialer := &net.Dialer{Timeout: callTimeout, Control: func(_, target string, _ syscall.RawConn) error {
		if address, _ := netip.ParseAddrPort(target); !allowPrivate && !IsPublic(address.Addr()) {
			return errors.New("the address is private")
		}
		return nil
	}}
	return &http.Client{
		Transport:     &http.Transport{DialContext: dialer.DialContext, TLSHandshakeTimeout: callTimeout, IdleConnTimeout: time.Minute, MaxIdleConnsPerHost: callersPerWebhook},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}
