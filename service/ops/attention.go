package ops

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/payment"
)

const (
	maxListed  = 50
	maxCounted = 1000
	// A refund that a provider has had for longer than this is probably stuck, as on an empty balance.
	slowRefund = 72 * time.Hour
)

// linkToken finds the secret of a mailed link, which a mail server may quote in its refusal.
var linkToken = regexp.MustCompile(`#\w{20,}`)

// Attention finds what the shop cannot settle without a person.
type Attention struct {
	Store    *repository.Store
	Payments *payment.Service
	// LacksMailServer says that no mail transport is set, so mail only waits.
	LacksMailServer bool
}

// Concerns are the things of one kind that need a person.
type Concerns struct {
	Kind  string `json:"kind"`
	Count int    `json:"count"`
	// More says that the counting stopped at its bound.
	More  bool             `json:"more"`
	Items []domain.Concern `json:"items"`
}

// concernKind is one kind of concern, with the lowest role that may see it and the query that finds up to limit of
// them.
type concernKind struct {
	name  string
	least domain.Role
	find  func(read repository.Reader, limit int) ([]domain.Concern, error)
}

// kinds lists the most pressing first. A new kind also needs its name in api/openapi.yaml, its columns in
// web/assets/console/attention/kinds.js, and its words in each language's console-attention.js.
func (a Attention) kinds(ctx context.Context) []concernKind {
	return []concernKind{
		{"shop_on_hold", domain.ReadOnly, onHold},
		{"provider_fault", domain.Manager, func(repository.Reader, int) ([]domain.Concern, error) { return a.providerFaults(ctx), nil }},
		{"check_failing", domain.ReadOnly, failingChecks},
		{"draw_waiting", domain.ReadOnly, repository.Reader.StalledDraws},
		{"dispute_open", domain.ReadOnly, repository.Reader.OpenDisputes},
		{"dispute_lost", domain.ReadOnly, repository.Reader.LostDisputes},
		{"refund_failed", domain.ReadOnly, repository.Reader.FailedRefunds},
		{"refund_owed", domain.ReadOnly, a.owedRefunds},
		{"webhook_failing", domain.Manager, failingWebhooks},
		{"webhook_off", domain.Manager, webhooksTurnedOff},
		{"no_mail_server", domain.ReadOnly, a.missingMailServer},
		{"mail_parked", domain.Manager, parkedMails},
	}
}

// List returns each kind that the role may see and that has anything in it.
func (a Attention) List(ctx context.Context, role domain.Role) ([]Concerns, error) {
	all := []Concerns{}
	for _, kind := range a.kinds(ctx) {
		if !role.Includes(kind.least) {
			continue
		}
		found, err := kind.find(a.Store.Read(ctx), maxCounted+1)
		if err != nil {
			return nil, fmt.Errorf("looking for %s: %w", kind.name, err)
		}
		if n := len(found); n > 0 {
			all = append(all, Concerns{Kind: kind.name, Count: min(n, maxCounted), More: n > maxCounted, Items: found[:min(n, maxListed)]})
		}
	}
	return all, nil
}

func onHold(read repository.Reader, _ int) ([]domain.Concern, error) {
	shop, err := read.Identity()
	if err != nil || shop.HeldSince == 0 {
		return nil, err
	}
	return []domain.Concern{{Since: shop.HeldSince}}, nil
}

// missingMailServer is one concern however much mail waits, since one setting settles it.
func (a Attention) missingMailServer(read repository.Reader, _ int) ([]domain.Concern, error) {
	if !a.LacksMailServer {
		return nil, nil
	}
	waiting, err := read.WaitingMails(a.Store.Now(), maxCounted)
	if waiting.Count == 0 {
		return nil, err
	}
	return []domain.Concern{{Waiting: waiting.Count, Since: waiting.Since}}, err
}

func (a Attention) providerFaults(ctx context.Context) (found []domain.Concern) {
	faults := a.Payments.Faults(ctx)
	for _, terms := range a.Payments.Terms() {
		if fault := faults[terms.Method]; fault != nil {
			concern := domain.Concern{Name: terms.Label, Method: terms.Method, Error: fault.Error()}
			if key, is := errors.AsType[*payment.KeyFault](fault); is {
				concern.Lacks = key.Lacks
			}
			found = append(found, concern)
		}
	}
	return found
}

func failingChecks(read repository.Reader, limit int) (found []domain.Concern, err error) {
	checks, err := read.FailingChecks(limit)
	for _, check := range checks {
		found = append(found, domain.Concern{
			ID:      check.ID,
			OrderID: check.OrderID,
			Parked:  check.Status == domain.DeliveryParked,
			Error:   check.LastError,
		})
	}
	return found, err
}

// owedRefunds leaves out those that a provider is making in its usual time.
func (a Attention) owedRefunds(read repository.Reader, limit int) ([]domain.Concern, error) {
	var manual []domain.PaymentMethod
	for _, terms := range a.Payments.Terms() {
		if terms.IsRecorded() {
			manual = append(manual, terms.Method)
		}
	}
	return read.OwedRefunds(manual, a.Store.Now().Add(-slowRefund), limit)
}

func failingWebhooks(read repository.Reader, limit int) (found []domain.Concern, err error) {
	webhooks, err := read.Webhooks(domain.Page{Limit: limit})
	for _, webhook := range webhooks {
		if !webhook.Enabled {
			continue
		}
		failing, err := read.FailingDelivery(webhook.ID)
		if err != nil {
			return nil, err
		}
		for _, concern := range failing {
			concern.ID, concern.Name = webhook.ID, webhook.URL
			found = append(found, concern)
		}
	}
	return found, err
}

// webhooksTurnedOff leaves out those that staff paused themselves.
func webhooksTurnedOff(read repository.Reader, limit int) (found []domain.Concern, err error) {
	webhooks, err := read.Webhooks(domain.Page{Limit: limit})
	for _, webhook := range webhooks {
		if webhook.DisabledReason != "" {
			found = append(found, domain.Concern{ID: webhook.ID, Name: webhook.URL, Reason: string(webhook.DisabledReason)})
		}
	}
	return found, err
}

func parkedMails(read repository.Reader, limit int) ([]domain.Concern, error) {
	mails, err := read.ParkedMails(limit)
	for i := range mails {
		mails[i].Error = linkToken.ReplaceAllString(mails[i].Error, "#…")
	}
	return mails, err
}
