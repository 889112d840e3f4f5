package testkit

import (
	"context"
	"crypto/tls"
	"maps"
	"net"
	"net/http"
	"testing"
	"time"

	"seckill/internal/localserver"
)

// NewAuthority starts a certificate authority, and returns it with the option that gives a shop its domains.
func NewAuthority(t testing.TB, domains string, validity time.Duration) (*localserver.Authority, Option) {
	t.Helper()
	authority, err := localserver.StartAuthority(t.TempDir(), validity)
	Must(t, err)
	t.Cleanup(func() { Must(t, authority.Close()) })
	return authority, func(o *options) { maps.Copy(o.settings, authority.Settings(domains)) }
}

// At returns a client that asks for an origin such as https://shop.test, which leads it to an address on loopback. It
// trusts the authority, speaks either HTTP/2 or HTTP/1.1, and follows no redirect.
func (c *Client) At(origin, address string, authority *localserver.Authority, http2 bool) *Client {
	client, shop := *c, *c.shop
	var protocols http.Protocols
	protocols.SetHTTP1(!http2)
	protocols.SetHTTP2(http2)
	shop.http = &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
				return (&net.Dialer{}).DialContext(ctx, network, address)
			},
			TLSClientConfig:       &tls.Config{RootCAs: authority.Roots},
			Protocols:             &protocols,
			ResponseHeaderTimeout: requestTimeout,
		},
	}
	shop.t.Cleanup(shop.http.CloseIdleConnections)
	client.shop, client.url = &shop, origin
	return &client
}
