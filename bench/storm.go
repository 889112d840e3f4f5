package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const stormClients = 200

var (
	refusalDelay                    = gauge{name: "99% refused in", unit: "ms"}
	signIns, wrongPasswords, denied = gauge{unit: "sign-ins"}, gauge{unit: "wrong passwords"}, gauge{unit: "refusals"}
)

// stormPurchases sells while clients sign in as fast as the shop lets them.
func (s *shop) stormPurchases(ctx context.Context, label string) (sample, error) {
	st := &storm{
		url:    s.app.URL + "/api/v1",
		client: &http.Client{Timeout: answerTimeout, Transport: &http.Transport{MaxIdleConnsPerHost: stormClients}},
		waits:  map[int][]time.Duration{},
	}
	defer st.client.CloseIdleConnections()
	if s.stormPassword == "" {
		if err := s.makeStormAccounts(ctx); err != nil {
			return sample{}, err
		}
	}
	st.password = s.stormPassword
	if err := s.warmUp(ctx); err != nil {
		return sample{}, err
	}
	return s.purchases(ctx, label, func(ctx context.Context, label string, sys system, l load) (sample, error) {
		stop := st.start(ctx)
		got, err := s.rig.measure(ctx, label, sys, l)
		stormErr := stop()
		peak, memoryErr := memoryBytes(s.app.Process, peakResident)
		if err := errors.Join(err, stormErr, memoryErr); err != nil {
			return sample{}, err
		}
		got.figures = figures{megabytes.of(peak / 1e6)}
		return st.report(got)
	})
}

// makeStormAccounts copies the hash of one account, as signing each up would take a mailed code.
func (s *shop) makeStormAccounts(ctx context.Context) (err error) {
	const model = "storm@example.com"
	s.stormPassword, err = s.command(ctx, "admin", "owner", model)
	if err != nil {
		return err
	}
	copies := make([]statement, stormClients)
	for i := range copies {
		copies[i] = statement{`INSERT INTO users (id, email, password_hash, role, kind, created_at)
			SELECT id + ?, ?, password_hash, 'shopper', kind, created_at FROM users WHERE email = ?`,
			[]any{i + 1, fmt.Sprintf("storm%d@example.com", i), model}}
	}
	return s.seed(ctx, copies)
}

// storm is a crowd of clients, each with an account of its own.
type storm struct {
	url, password string
	client        *http.Client
	sent          atomic.Uint32

	mu sync.Mutex
	// waits holds the time that each answer took, by its status.
	waits map[int][]time.Duration
}

// start has the clients sign in until stop is called, which waits for their answers.
func (st *storm) start(ctx context.Context) (stop func() error) {
	var stopped atomic.Bool
	var clients sync.WaitGroup
	failures := make([]error, stormClients)
	for account := range stormClients {
		clients.Go(func() {
			for try := account; !stopped.Load() && failures[account] == nil; try++ {
				failures[account] = st.signIn(ctx, account, try%2 == 0)
			}
		})
	}
	return func() error {
		stopped.Store(true)
		clients.Wait()
		return cmp.Or(failures...)
	}
}

func (st *storm) signIn(ctx context.Context, account int, right bool) error {
	password, want := "a wrong password", http.StatusUnauthorized
	if right {
		password, want = st.password, http.StatusCreated
	}
	began := time.Now()
	status, err := st.post(ctx, "/sessions", account, password)
	took := time.Since(began)
	if err != nil {
		return err
	}
	if status != want && status != http.StatusTooManyRequests && status != http.StatusServiceUnavailable {
		return fmt.Errorf("signing in with %s got the status %d", password, status)
	}
	st.mu.Lock()
	defer st.mu.Unlock()
	st.waits[status] = append(st.waits[status], took)
	return nil
}

// post claims a new address each time, so that no rate limit spares the shop.
func (st *storm) post(ctx context.Context, path string, account int, password string) (status int, err error) {
	body := fmt.Sprintf(`{"email":"storm%d@example.com","password":%q}`, account, password)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, st.url+path, strings.NewReader(body))
	if err != nil {
		return 0, err
	}
	n := st.sent.Add(1)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Forwarded-For", fmt.Sprintf("10.%d.%d.%d", n>>16&0xff, n>>8&0xff, n&0xff))
	response, err := st.client.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return response.StatusCode, err
}

// report adds the storm's figures to a sample. It fails unless the shop both
// checked passwords and met its cap on doing so.
func (st *storm) report(got sample) (sample, error) {
	right, wrong, busy := st.waits[http.StatusCreated], st.waits[http.StatusUnauthorized], st.waits[http.StatusServiceUnavailable]
	refusals := slices.Concat(busy, st.waits[http.StatusTooManyRequests])
	got.asides = figures{signIns.of(float64(len(right))), wrongPasswords.of(float64(len(wrong))), denied.of(float64(len(refusals)))}
	if min(len(right), len(wrong), len(busy)) == 0 {
		return sample{}, fmt.Errorf("the run saw %s, and needs some of each, with a 503 among the refusals", got.asides)
	}
	slices.Sort(refusals)
	got.figures = append(got.figures, refusalDelay.of(float64(refusals[len(refusals)*99/100].Milliseconds())))
	return got, nil
}
