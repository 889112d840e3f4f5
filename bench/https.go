package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"seckill/internal/localserver"
)

const benchDomain = "shop.test"

// secureShop is a shop with a domain, whose certificate comes from a local authority.
type secureShop struct {
	*shop
	trust *tls.Config
}

// route is how a client reaches a secureShop.
type route struct{ tls, http2, reconnects bool }

// httpsCases give the cost of the shop's own TLS, beside the plain port of the same process.
func httpsCases(r *rig) []benchCase {
	const plain = "https: purchases on the plain port"
	by := func(way route) runner {
		return func(ctx context.Context, label string) (sample, error) {
			s, err := r.secureShop()
			if err != nil {
				return sample{}, err
			}
			if err := s.warmUp(ctx); err != nil {
				return sample{}, err
			}
			return s.purchases(ctx, label, s.sendBy(way))
		}
	}
	return []benchCase{
		{name: plain, run: by(route{})},
		{name: "https: purchases over HTTP/1.1", run: by(route{tls: true}), baseline: plain},
		{name: "https: purchases over HTTP/2", run: by(route{tls: true, http2: true}), baseline: plain},
		{name: "https: purchases, each with a handshake", run: by(route{tls: true, http2: true, reconnects: true}), baseline: plain},
	}
}

func (r *rig) startSecureShop(ctx context.Context) (*secureShop, error) {
	authority, err := localserver.StartAuthority(r.dir, 24*time.Hour)
	if err != nil {
		return nil, err
	}
	r.onClose(authority.Close)
	s, err := onDemand(ctx, func(name string) (*shop, error) {
		s, err := r.onMySQL(name)
		if err == nil {
			maps.Copy(s.env, authority.Settings(benchDomain))
		}
		return s, err
	}, "secure")()
	if err != nil {
		return nil, err
	}
	authority.Open(s.app)
	trust := &tls.Config{ServerName: benchDomain, RootCAs: authority.Roots}
	for began := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		conn, err := (&tls.Dialer{Config: trust}).DialContext(ctx, "tcp", s.app.HTTPSAddress)
		if err == nil {
			return &secureShop{s, trust}, conn.Close()
		}
		if ctx.Err() != nil || time.Since(began) > answerTimeout {
			return nil, fmt.Errorf("the shop has no certificate: %w\n%s", err, s.app.LogTail())
		}
	}
}

// sendBy sends a load of purchases from Go, since wrk speaks no HTTP/2. Like wrk, it uses one thread.
func (s *secureShop) sendBy(way route) measurer {
	origin := s.app.URL
	if way.tls {
		origin = "https://" + s.app.HTTPSAddress
	}
	return func(ctx context.Context, label string, sys system, l load) (sample, error) {
		tokensFile, address := l.args[0], origin+"/api/v1/sales/"+l.args[1]+"/orders"
		file, err := os.ReadFile(tokensFile)
		if err != nil {
			return sample{}, err
		}
		tokens := strings.Fields(string(file))
		return s.rig.measureBy(ctx, label, sys, answerCreated, func() (result, error) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			var sent atomic.Int64
			began := time.Now()
			clients, ctx := errgroup.WithContext(ctx)
			for range s.rig.connections {
				clients.Go(func() error {
					transport := &http.Transport{TLSClientConfig: s.trust.Clone(), ForceAttemptHTTP2: way.http2, DisableKeepAlives: way.reconnects}
					defer transport.CloseIdleConnections()
					for time.Since(began) < s.rig.duration {
						n := int(sent.Add(1))
						if n > len(tokens) {
							break
						}
						if err := buyThrough(ctx, transport, address, tokens[n-1]); err != nil {
							return err
						}
					}
					return nil
				})
			}
			err := clients.Wait()
			orders := min(int(sent.Load()), len(tokens))
			return result{Answers: map[string]int{answerCreated: orders}, Seconds: time.Since(began).Seconds(), RanOut: orders == len(tokens)}, err
		})
	}
}

func buyThrough(ctx context.Context, transport *http.Transport, address, token string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, strings.NewReader(`{"quantity":1}`))
	if err != nil {
		return err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + token}, "Idempotency-Key": {"https"}, "Content-Type": {"application/json"}}
	answer, err := (&http.Client{Transport: transport, Timeout: answerTimeout}).Do(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	content, err := io.ReadAll(answer.Body)
	if answer.StatusCode != http.StatusCreated || (answer.ProtoMajor == 2) != transport.ForceAttemptHTTP2 {
		return errors.Join(err, fmt.Errorf("%s %s: %s", answer.Proto, answer.Status, content))
	}
	return err
}
