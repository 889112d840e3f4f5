package admission

import (
	"context"

	"seckill/domain"
)

// accountRules is the gate of a sale's rules on accounts, which no pass can lift.
type accountRules struct{}

func (accountRules) Meet(context.Context, *Visit, PassRequest) error { return nil }

func (accountRules) Check(v *Visit) error {
	switch sale := v.Sale; {
	case sale.RequireVerifiedEmail && !v.Shopper.EmailVerified:
		return domain.Refuse(domain.NotEligible, "email_not_confirmed", "This sale is for shoppers who have confirmed their email.")
	case sale.AccountsBefore != 0 && v.Shopper.SignedUpAt >= sale.AccountsBefore:
		return domain.Refuse(domain.NotEligible, "account_too_new",
			"This sale is for accounts made before {accounts_before}.", sale.AccountsBefore)
	}
	return nil
}
