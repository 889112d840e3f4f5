package payment

import "seckill/domain"

// Terms lists the terms of every provider, including those that only staff may use.
func (s *Service) Terms() []domain.PaymentTerms {
	terms := make([]domain.PaymentTerms, len(s.providers))
	for i, provider := range s.providers {
		terms[i] = provider.Terms().Under(&domain.Rules{})
	}
	return terms
}
