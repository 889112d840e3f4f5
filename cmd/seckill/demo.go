package main

import (
	"context"
	"fmt"
	"os"

	"seckill/domain"
)

const demoOwner = "owner@example.com"

type demoCommand struct{}

// Run serves from a fresh folder. It gets no variable but SECKILL_LISTEN, and even a flag
// cannot lead it to a real shop's stores, files, money or mail.
func (demoCommand) Run(ctx context.Context, s *settings) (err error) {
	s.DatabaseURL, s.RedisURL, s.Stripe, s.Mail, s.demo = "", "", stripeSettings{}, mailSettings{SMTPURL: mailToFiles}, true
	s.SiteDir, s.SecretKey, s.BankInstructions = "", "", ""
	if s.DataDir, err = os.MkdirTemp("", "seckill-demo-"); err != nil {
		return err
	}
	defer os.RemoveAll(s.DataDir)
	s.keyDir = s.DataDir

	return (&serveCommand{}).serve(ctx, s, func(a *app) error {
		for _, sample := range samples() {
			if err := sample.create(ctx, a); err != nil {
				return err
			}
		}
		password, err := a.Accounts.MakeOwner(ctx, demoOwner)
		if err != nil {
			return err
		}
		owner, err := a.Accounts.NewOperatorsToken(ctx, "demo", domain.Owner)
		if err != nil {
			return err
		}
		_, err = fmt.Printf("\n  The demo shop is open at %[1]s\n  Its console is at %[1]s/admin\n\n  Admin email     %s\n  Admin password  %s\n  Admin token     %s\n  Data folder     %s (removed on exit)\n  Mail folder     %s\n\n",
			a.Shop.PublicURL, demoOwner, password, owner.Token, s.DataDir, s.mailDir())
		return err
	})
}
