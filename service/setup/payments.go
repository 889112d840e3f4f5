package setup

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"seckill/domain"
	"seckill/service/payment"
)

const (
	// noteWebhooksEvery keeps a crowd's webhooks, or a forger's, from costing a write each.
	noteWebhooksEvery = time.Minute
	// webhookSlack is how far a payment and its webhook may lie apart.
	webhookSlack   = 10 * time.Minute
	recentPayments = 7 * 24 * time.Hour
)

func (s *Service) checkPayments(ctx context.Context) Check {
	if len(s.Shop.Methods) == 0 {
		return found("payment_unset")
	}
	trials := s.Payments.TryKeys(ctx)
	for _, trial := range trials {
		fault, isFault := errors.AsType[*payment.KeyFault](trial.Err)
		switch {
		case isFault && len(fault.Lacks) > 0:
			return found("payment_key_lacks", "provider", trial.Label, "permissions", strings.Join(fault.Lacks, "; "))
		case isFault:
			return found("payment_key_refused", "provider", trial.Label)
		case trial.Err != nil:
			return found("payment_unreachable", "provider", trial.Label, "error", trial.Err.Error())
		}
	}
	if slices.ContainsFunc(trials, func(trial payment.KeyTrial) bool { return trial.IsTest }) ||
		slices.Contains(domain.MethodNames(s.Shop.Methods), domain.PretendTerms().Method) {
		return found("payment_pretend")
	}
	return found("payment_ready")
}

func webhookName(method domain.PaymentMethod, isVerified bool) string {
	if isVerified {
		return "webhook " + string(method)
	}
	return "refused webhook " + string(method)
}

// NoteWebhook notes that a provider's webhook has arrived, given the error with which the shop has answered it.
func (s *Service) NoteWebhook(ctx context.Context, method domain.PaymentMethod, answer error) {
	if answer != nil && domain.CodeOf(answer) != domain.InvalidRequest {
		return
	}
	name, now := webhookName(method, answer == nil), s.Store.Now()
	if last, isKnown := s.webhooksNoted.LoadOrStore(name, now); isKnown {
		if now.Sub(last.(domain.Time)) < noteWebhooksEvery || !s.webhooksNoted.CompareAndSwap(name, last, now) {
			return
		}
	}
	if s.Store.Observe(ctx, domain.Observation{Name: name, At: now}) != nil {
		s.webhooksNoted.Delete(name) // The next webhook tries again.
	}
}

// checkWebhooks goes by what has arrived, since a key need not be allowed to list the endpoints. Anybody can send a
// forgery, so a refused webhook counts only while the real ones are missing.
func (s *Service) checkWebhooks(ctx context.Context, seen map[string]domain.Observation) (checks []Check, err error) {
	now := s.Store.Now()
	for _, terms := range s.Payments.WithWebhooks() {
		paid, err := s.Store.Read(ctx).LastPaid(terms.Method, max(seen["began"].At, now.Add(-recentPayments)), now.Add(-webhookSlack))
		if err != nil {
			return nil, err
		}
		arrived, refused := seen[webhookName(terms.Method, true)].At, seen[webhookName(terms.Method, false)].At
		isMissing := paid > arrived.Add(webhookSlack)
		provider, address := terms.Label, s.Shop.PublicURL+"/api/v1/providers/"+string(terms.Method)+"/events"
		switch {
		case refused > arrived && (isMissing || arrived == 0):
			checks = append(checks, found("webhook_refused", "provider", provider, "at", stamp(refused)))
		case isMissing:
			checks = append(checks, found("webhook_missing", "provider", provider, "at", stamp(paid), "url", address))
		case arrived == 0:
			checks = append(checks, found("webhook_untested", "provider", provider, "url", address))
		default:
			checks = append(checks, found("webhook_arrived", "provider", provider, "at", stamp(arrived)))
		}
	}
	return checks, nil
}
