package notify

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"seckill/domain"
	"seckill/internal/seal"
	"seckill/repository"
)

const (
	maxWebhooks = 20
	// oldSecretLasts is the time that a receiver has to take up a new secret.
	oldSecretLasts = 24 * time.Hour
)

// Webhooks tells the merchant's systems of events, signed to the Standard
// Webhooks specification: at least once, and in order within a sale.
type Webhooks struct {
	store        *repository.Store
	secrets      *seal.Sealer
	allowPrivate bool
	client       *http.Client
}

// NewWebhooks returns the service. It seals the webhooks' secrets under the key.
func NewWebhooks(store *repository.Store, key []byte, allowPrivate bool) *Webhooks {
	return &Webhooks{store, seal.New(key, domain.SealsWebhook), allowPrivate, newClient(allowPrivate)}
}

// Target holds what staff may set on a webhook. Fields left nil keep their values.
type Target struct {
	URL     *string            `json:"url"`
	Events  []domain.EventType `json:"events"`
	Enabled *bool              `json:"enabled"`
	// RotateSecret has an edit make a new secret.
	RotateSecret bool `json:"rotate_secret"`
}

// Saved is a webhook that was just made or edited. A new secret is shown this once.
type Saved struct {
	*domain.Webhook
	Secret string `json:"secret,omitempty"`
}

// NewWebhookSecret returns a key for signatures, in the form of the Standard Webhooks.
func NewWebhookSecret() string {
	key := make([]byte, 32)
	rand.Read(key)
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}

func (s *Webhooks) newSecret(saved *Saved) (err error) {
	saved.Secret = NewWebhookSecret()
	saved.Webhook.Secret, err = s.secrets.Seal(saved.Secret)
	return err
}

// describe tells the staff log which webhook is changed, and how. It gives only the host, since the rest of a URL
// may hold a secret.
func describe(ctx context.Context, webhook *domain.Webhook, target *Target) {
	address, err := url.Parse(webhook.URL)
	action := domain.ActionOf(ctx)
	if err != nil || action == nil {
		return
	}
	domain.NameSubject(ctx, address.Host)
	if target == nil {
		return
	}
	body, _ := json.Marshal(struct { // These types always encode.
		Events       []domain.EventType `json:"events,omitzero"`
		Enabled      *bool              `json:"enabled,omitempty"`
		RotateSecret bool               `json:"rotate_secret,omitempty"`
	}{Events: slices.Compact(slices.Sorted(slices.Values(target.Events))), Enabled: target.Enabled, RotateSecret: target.RotateSecret})
	action.Body = string(body)
}

func (s *Webhooks) apply(target Target, webhook *domain.Webhook) error {
	oldURL := webhook.URL
	domain.Patch(&webhook.URL, target.URL)
	domain.Patch(&webhook.Enabled, target.Enabled)
	if webhook.Enabled {
		webhook.DisabledReason = ""
	}
	if target.Events != nil {
		webhook.Events = slices.Compact(slices.Sorted(slices.Values(target.Events)))
	}
	for i, kind := range target.Events {
		if err := domain.CheckOneOf(fmt.Sprintf("events[%d]", i), kind, domain.EventTypes()...); err != nil {
			return err
		}
	}
	webhook.Events = append([]domain.EventType{}, webhook.Events...) // An empty list must encode as [], not as null.
	webhook.URL = strings.TrimSpace(webhook.URL)
	// A private address that was once allowed can stay for as long as the webhook is off.
	return CheckURL(webhook.URL, s.allowPrivate || !webhook.Enabled && webhook.URL == oldURL)
}

// readerOf names a webhook's cursors.
func readerOf(webhook domain.ID) string { return "webhook:" + webhook.String() }

// Readers names the cursors that must have passed an event before it may be pruned. A webhook that the shop has
// disabled may never come back, so no event is kept for it.
func Readers(read repository.Reader) (readers []string, err error) {
	for _, subscription := range mailSubscriptions() {
		readers = append(readers, subscription.Reader)
	}
	webhooks, err := read.Webhooks(domain.Page{Limit: domain.MaxPageLimit})
	for _, webhook := range webhooks {
		if webhook.DisabledReason == "" {
			readers = append(readers, readerOf(webhook.ID))
		}
	}
	return readers, err
}

// Create adds a webhook, which is told of the events from now on.
func (s *Webhooks) Create(ctx context.Context, target Target) (*Saved, error) {
	webhook := &domain.Webhook{ID: s.store.NewID(), Enabled: true, CreatedAt: s.store.Now()}
	if err := s.apply(target, webhook); err != nil {
		return nil, err
	}
	describe(ctx, webhook, &target)
	created := &Saved{Webhook: webhook}
	if err := s.newSecret(created); err != nil {
		return nil, err
	}
	return created, s.store.InTx(ctx, func(tx *repository.Tx) error {
		others, err := tx.Webhooks(domain.Page{Limit: maxWebhooks})
		if err != nil {
			return err
		}
		if len(others) == maxWebhooks {
			return domain.Refuse(domain.InvalidState, "too_many_webhooks", "A shop can have at most {most} webhooks.", maxWebhooks)
		}
		if err := tx.InsertWebhook(webhook); err != nil {
			return err
		}
		return tx.StartCursors(readerOf(webhook.ID))
	})
}

// Get returns a webhook.
func (s *Webhooks) Get(ctx context.Context, id domain.ID) (*domain.Webhook, error) {
	read := s.store.Read(ctx)
	webhook, err := read.Webhook(id)
	if err != nil {
		return nil, err
	}
	return webhook, read.MarkFailing(webhook)
}

// List returns one page of webhooks.
func (s *Webhooks) List(ctx context.Context, page domain.Page) ([]*domain.Webhook, error) {
	read := s.store.Read(ctx)
	webhooks, err := read.Webhooks(page)
	if err != nil {
		return nil, err
	}
	return webhooks, read.MarkFailing(webhooks...)
}

// Edit changes a webhook, and makes its failed deliveries due at once.
func (s *Webhooks) Edit(ctx context.Context, id domain.ID, target Target) (saved *Saved, err error) {
	err = s.store.InTx(ctx, func(tx *repository.Tx) error {
		webhook, err := tx.LockWebhook(id)
		if err != nil {
			return err
		}
		if err := s.apply(target, webhook); err != nil {
			return err
		}
		describe(ctx, webhook, &target)
		saved = &Saved{Webhook: webhook}
		if target.RotateSecret {
			webhook.OldSecret, webhook.OldSecretUntil = webhook.Secret, s.store.Now().Add(oldSecretLasts)
			if err := s.newSecret(saved); err != nil {
				return err
			}
		}
		return tx.UpdateWebhook(webhook, s.store.Now())
	})
	return saved, err
}

// Delete removes a webhook with its log.
func (s *Webhooks) Delete(ctx context.Context, id domain.ID) error {
	return s.store.InTx(ctx, func(tx *repository.Tx) error {
		webhook, err := tx.LockWebhook(id)
		if err != nil {
			return err
		}
		describe(ctx, webhook, nil)
		if err := tx.DeleteCursors(readerOf(id)); err != nil {
			return err
		}
		return tx.DeleteWebhook(id)
	})
}

// Deliveries returns one page of a webhook's log. An empty status matches all.
func (s *Webhooks) Deliveries(ctx context.Context, id domain.ID, status domain.DeliveryStatus, page domain.Page) ([]*domain.Delivery, error) {
	if status != "" {
		if err := domain.CheckOneOf("status", status, domain.DeliveryPending, domain.DeliveryDelivered, domain.DeliveryParked); err != nil {
			return nil, err
		}
	}
	if _, err := s.store.Read(ctx).Webhook(id); err != nil {
		return nil, err
	}
	return s.store.Read(ctx).Deliveries(id, status, page)
}

// Replay queues a delivery again, with a full set of attempts.
func (s *Webhooks) Replay(ctx context.Context, webhook, id domain.ID) (delivery *domain.Delivery, err error) {
	err = s.store.InTx(ctx, func(tx *repository.Tx) error {
		if delivery, err = tx.Delivery(webhook, id); err != nil {
			return err
		}
		to, err := tx.Webhook(webhook)
		if err != nil {
			return err
		}
		describe(ctx, to, nil)
		delivery.EarlierAttempts += delivery.Attempts
		delivery.Progress, delivery.LastStatus = domain.Due(s.store.Now()), 0
		return tx.SaveProgress(delivery)
	})
	return delivery, err
}
