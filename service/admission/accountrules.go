package admission

import (
	"context"

	"seckill/domain"
)

// accountRules is the gate of a sale's rules on accounts, which no pass can lift.
type accountRules struct{}

// Meet refuses an access code from an account that could not buy with it, before the code is used up.
func (r accountRules) Meet(_ context.Context, v *Visit, request PassRequest) error {
	if request.Code == "" {
		return nil
	}
	return r.Check(v)
}

func (accountRules) Check(v *Visit) error {
	switch sale := v.Sale; {
	case v.Shopper.BarredSales.Has(sale.ID):
		return domain.Refuse(domain.NotEligible, "ordered_before_deletion", "You have ordered in this sale with an account that you then deleted.")
	case sale.RequireVerifiedEmail && !v.Shopper.EmailVerified:
		return domain.Refuse(domain.NotEligible, "email_not_confirmed", "This sale is for shoppers who have confirmed their email.")
	case sale.RequireVerifiedEmail && v.Shopper.SharesMailbox:
		return domain.Refuse(domain.NotEligible, "mailbox_shared",
			"This sale takes one account for each mailbox: its oldest shopper's. Sign in with that one.")
	case sale.AccountsBefore != 0 && v.Shopper.SignedUpAt >= sale.AccountsBefore:
		return domain.Refuse(domain.NotEligible, "account_too_new",
			"This sale is for accounts made before {accounts_before}.", sale.AccountsBefore)
	}
	return nil
}
