package payment

import (
	"context"

	"seckill/domain"
)

// KeyFault is a provider's refusal of the shop's key.
type KeyFault struct {
	Message string
	// Lacks names the missing permissions of a key that the provider knows.
	Lacks []string
}

func (f *KeyFault) Error() string { return f.Message }

// KeyTrial is what came of trying a provider's key. Err is a KeyFault, or says why the provider did not answer.
type KeyTrial struct {
	Label string
	// IsTest says that the key moves no real money.
	IsTest bool
	Err    error
}

// TryKeys tries the key of each provider that has one.
func (s *Service) TryKeys(ctx context.Context) (trials []KeyTrial) {
	for _, provider := range s.providers {
		if verifier, ok := provider.(Verifier); ok {
			isTest, err := verifier.TryKey(ctx)
			trials = append(trials, KeyTrial{provider.Terms().Label, isTest, err})
		}
	}
	return trials
}

// WithWebhooks lists the providers that send webhooks.
func (s *Service) WithWebhooks() (terms []domain.PaymentTerms) {
	for _, provider := range s.providers {
		if _, ok := provider.(WebhookReader); ok {
			terms = append(terms, provider.Terms())
		}
	}
	return terms
}
