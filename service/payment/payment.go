package payment

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/ledger"
)

// Service starts, checks and refunds the payments of orders.
type Service struct {
	store     *repository.Store
	ledger    *ledger.Ledger
	shop      domain.Shop
	providers []Provider
}

// New returns the service. The shop's Methods are those that Offered gives for the providers.
func New(store *repository.Store, ledger *ledger.Ledger, shop domain.Shop, providers ...Provider) *Service {
	return &Service{store, ledger, shop, providers}
}

// Offered lists the terms of the providers that shoppers may use.
func Offered(providers ...Provider) []domain.PaymentTerms {
	offered := []domain.PaymentTerms{}
	for _, provider := range providers {
		if terms := provider.Terms(); !terms.StaffOnly {
			offered = append(offered, terms.Under(&domain.Rules{}))
		}
	}
	return offered
}

// MethodsOf lists the ways in which an order can be paid: those of its sale that take its total.
func (s *Service) MethodsOf(ctx context.Context, actor domain.Actor, id domain.OrderID) ([]domain.PaymentTerms, error) {
	var methods []domain.PaymentTerms
	_, err := s.ledger.ChangeOrder(ctx, actor, id, func(tx *ledger.Tx, order *domain.OrderView) error {
		methods = slices.DeleteFunc(s.shop.MethodsFor(&tx.Sale.Rules), func(terms domain.PaymentTerms) bool {
			return terms.CheckTotal(s.shop, order.Total) != nil
		})
		return nil
	})
	return methods, err
}

// Faults says what is wrong with each provider whose credentials do not work.
func (s *Service) Faults(ctx context.Context) map[domain.PaymentMethod]error {
	faults := map[domain.PaymentMethod]error{}
	for _, provider := range s.providers {
		if verifier, ok := provider.(Verifier); ok {
			if err := verifier.Verify(ctx); err != nil {
				faults[provider.Terms().Method] = err
			}
		}
	}
	return faults
}

// VerifyJob logs any provider whose credentials do not work, at start-up and from then on.
func (s *Service) VerifyJob() job.Job {
	return job.Job{Name: "verify payment keys", Every: time.Minute, Run: func(ctx context.Context) error {
		return errors.Join(slices.Collect(maps.Values(s.Faults(ctx)))...)
	}}
}

// provider returns nil for a method that this process is not set up for.
func (s *Service) provider(method domain.PaymentMethod) Provider {
	if i := slices.IndexFunc(s.providers, func(p Provider) bool { return p.Terms().Method == method }); i >= 0 {
		return s.providers[i]
	}
	if method == domain.PretendTerms().Method { // Every shop needs it for rehearsals. Shop.MethodsFor keeps it from real sales.
		return Pretend{}
	}
	if method == domain.ExternalMethod { // Its attempts and refunds need no settings to be wound up.
		return External{}
	}
	return nil
}

func (s *Service) isRecorded(method domain.PaymentMethod) bool {
	provider := s.provider(method)
	return provider != nil && provider.Terms().IsRecorded()
}

// change runs a command on an order's payments and refunds.
func (s *Service) change(ctx context.Context, actor domain.Actor, id domain.OrderID, apply func(money) error) (*domain.OrderView, error) {
	return s.ledger.ChangeOrder(ctx, actor, id, settling(apply))
}

// settling makes a command that changes an order's money, and then updates the order's status to match.
func settling(apply func(money) error) func(*ledger.Tx, *domain.OrderView) error {
	return func(tx *ledger.Tx, order *domain.OrderView) error {
		m := money{tx, order}
		if err := apply(m); err != nil {
			return err
		}
		if order.ConfirmBy != 0 { // The provider's answer may be all that the hold waits for.
			if err := tx.Expire(order); err != nil {
				return err
			}
		}
		return m.settleStatus()
	}
}

// find returns the first row that fits, or nil.
func find[T any](rows []*T, fits func(*T) bool) *T {
	if i := slices.IndexFunc(rows, fits); i >= 0 {
		return rows[i]
	}
	return nil
}
