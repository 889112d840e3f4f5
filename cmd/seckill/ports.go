package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"

	"golang.org/x/sync/errgroup"

	"seckill/internal/capped"
	"seckill/middleware"
	"seckill/service/certificate"
)

// requestsPerConnection bounds what one HTTP/2 client can have under way.
const requestsPerConnection = 100

// ports are where an instance listens. Only a shop with a domain has secure and redirecting.
type ports struct{ plain, secure, redirecting net.Listener }

// openPorts writes the addresses that it got into the settings, so an instance that starts over keeps its ports. The
// caller closes them, also after an error.
func (s *settings) openPorts(ctx context.Context) (p ports, err error) {
	p.plain, err = listen(ctx, "listen", s.Listen)
	if err != nil {
		return p, err
	}
	s.Listen = p.plain.Addr().String()
	if len(s.HTTPS.names) == 0 {
		return p, nil
	}
	p.secure, err = listen(ctx, "https-listen", s.HTTPS.HTTPSListen)
	if err != nil {
		return p, err
	}
	s.HTTPS.HTTPSListen = p.secure.Addr().String()
	p.redirecting, err = listen(ctx, "http-port", net.JoinHostPort(addressOf(p.secure).IP.String(), strconv.Itoa(s.HTTPS.HTTPPort)))
	if err != nil {
		return p, err
	}
	s.HTTPS.HTTPPort = addressOf(p.redirecting).Port
	return p, nil
}

func listen(ctx context.Context, setting, address string) (net.Listener, error) {
	config := net.ListenConfig{Control: tuneListener}
	config.SetMultipathTCP(false) // Multipath sockets would ignore tuneListener's option.
	listener, err := config.Listen(ctx, "tcp", address)
	if errors.Is(err, os.ErrPermission) {
		err = fmt.Errorf("%w: a port below 1024 needs CAP_NET_BIND_SERVICE, as in docs/https.md", err)
	}
	return listener, wrongSetting(setting, err)
}

func addressOf(listener net.Listener) *net.TCPAddr { return listener.Addr().(*net.TCPAddr) }

func (p ports) close() {
	for _, listener := range []net.Listener{p.plain, p.secure, p.redirecting} {
		if listener != nil {
			_ = listener.Close() // Its server may have closed it first.
		}
	}
}

// describe returns the fields of a log line that name the ports.
func (p ports) describe() []any {
	fields := []any{"url", localURL(p.plain.Addr().String())}
	if p.secure != nil {
		fields = append(fields, "https_address", p.secure.Addr().String(), "http_address", p.redirecting.Addr().String())
	}
	return fields
}

// servePorts serves until the context ends or one port fails. All ports share one cap on connections.
func (a *app) servePorts(ctx context.Context, p ports, routes http.Handler, certificates *certificate.Service) error {
	servers, ctx := errgroup.WithContext(ctx)
	connections := capped.New(mostConnections())
	servePlain := func(listener net.Listener, routes http.Handler) {
		server := a.newServer(routes)
		servers.Go(func() error { return serveUntil(ctx, server, connections.Listen(server, listener)) })
	}
	servePlain(p.plain, routes)
	if p.secure != nil {
		servePlain(p.redirecting, certificates.AnswerChallenges(middleware.RedirectTo(a.Shop.PublicURL)))

		server := a.newServer(middleware.OverHTTPS(a.Shop.PublicURL, a.settings.HTTPS.names[1:], routes))
		server.TLSConfig = certificates.TLSConfig()
		server.HTTP2 = &http.HTTP2Config{MaxConcurrentStreams: requestsPerConnection, WriteByteTimeout: server.ReadTimeout}
		server.ErrorLog = slog.NewLogLogger(a.settings.log.Handler(), slog.LevelDebug) // Every port scan fails a handshake.
		listener := tls.NewListener(connections.Listen(server, p.secure), server.TLSConfig)
		servers.Go(func() error { return serveUntil(ctx, server, listener) })
	}
	return servers.Wait()
}

func (a *app) newCertificates(p ports) *certificate.Service {
	h := a.settings.HTTPS
	return certificate.New(a.Store, a.vaultKey, certificate.Options{
		Names: h.names, Directory: h.ACMEURL, Roots: h.roots, Email: h.ACMEEmail,
		HTTP: addressOf(p.redirecting), HTTPS: addressOf(p.secure),
	}, a.settings.log, a.metrics)
}
