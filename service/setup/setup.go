// Package setup checks that a shop has what sale day needs. The console's set-up page and seckill doctor show one list.
package setup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/issuer"
	"seckill/service/notify"
	"seckill/service/payment"
)

// checkTimeout bounds each wait for another server. The checks wait at the same time.
const checkTimeout = 10 * time.Second

// Parts are the dependencies of the service.
type Parts struct {
	Store    *repository.Store
	Shop     domain.Shop
	Mail     *notify.Mail
	Payments *payment.Service
	// Issuer is nil unless one is set.
	Issuer *issuer.Issuer
	// Secret is the shop's own, by which it recognises its probe.
	Secret []byte
	// MailRoute names the mail server and the sender, so that a test mail counts only for the settings that sent it.
	MailRoute string
}

// Service runs the checks, and notes what they need to know.
type Service struct {
	Parts
	heartbeat
	// webhooksNoted holds when this process last stored each observation of a webhook.
	webhooksNoted sync.Map
}

// New returns the service.
func New(parts Parts) *Service { return &Service{Parts: parts} }

// State is how a check has turned out.
type State string

// The states. A warning is about something that may be meant, or that cannot be known yet.
const (
	OK      State = "ok"
	Warning State = "warning"
	Wrong   State = "wrong"
)

// Check is the outcome of one check.
type Check struct {
	Name  string `json:"name"`
	State State  `json:"state"`
	// Finding is the stable name of what was found, from which a page words its own message with Params.
	Finding string            `json:"finding"`
	Params  map[string]string `json:"params"`
	// Message says in English what was found, and how to mend it.
	Message string `json:"message"`
}

// Report is every check that applies to the shop.
type Report struct {
	Checks []Check `json:"checks"`
}

// Visitor is the browser that asks for the checks. Its request is evidence too.
type Visitor struct {
	Sender
	// Clock is the time on its device, or 0.
	Clock domain.Time
}

// Run makes the checks. The visitor is nil for the command line.
func (s *Service) Run(ctx context.Context, visitor *Visitor) (Report, error) {
	askedAt := s.Store.Now()
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	seen, err := s.Store.Read(ctx).Observations()
	if err != nil {
		return Report{}, fmt.Errorf("reading what the shop has observed: %w", err)
	}
	groups := []func() ([]Check, error){
		func() ([]Check, error) { return s.checkAddresses(ctx, visitor), nil },
		func() ([]Check, error) { return []Check{s.checkMail(ctx, seen)}, nil },
		func() ([]Check, error) { return []Check{s.checkPayments(ctx)}, nil },
		func() ([]Check, error) { return s.checkWebhooks(ctx, seen) },
		func() ([]Check, error) { return s.checkIssuer(), nil },
		func() ([]Check, error) { return s.checkProcesses(ctx, seen, visitor, askedAt) },
	}
	found, failures := make([][]Check, len(groups)), make([]error, len(groups))
	var all sync.WaitGroup
	for i, group := range groups {
		all.Go(func() {
			failures[i] = job.Guard(func() (err error) {
				found[i], err = group()
				return err
			})
		})
	}
	all.Wait()
	return Report{slices.Concat(found...)}, errors.Join(failures...)
}

// found makes the check that has a finding. The params are names and values in turn.
func found(finding string, params ...string) Check {
	known := findings[finding]
	check := Check{Name: known.check, State: known.state, Finding: finding, Params: map[string]string{}}
	var replacements []string
	for pair := range slices.Chunk(params, 2) {
		check.Params[pair[0]], replacements = pair[1], append(replacements, "{"+pair[0]+"}", pair[1])
	}
	check.Message = strings.NewReplacer(replacements...).Replace(known.message)
	return check
}

func (s *Service) checkIssuer() []Check {
	if s.Issuer == nil || s.Issuer.KeysURL == "" {
		return nil
	}
	switch keys, err := s.Issuer.CountKeys(); {
	case err != nil:
		return []Check{found("keys_unreadable", "error", err.Error())}
	case keys == 0:
		return []Check{found("keys_unfit")}
	}
	return []Check{found("keys_read")}
}

func stamp(t domain.Time) string { return t.UTC().Format(time.RFC3339) }
