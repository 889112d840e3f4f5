package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"seckill/domain"
)

const demoOwner = "owner@example.com"

const demoGreeting = `
  The demo shop is open at %[1]s
  Its console is at %[1]s/admin

  Admin email     %s
  Admin password  %s
  Admin token     %s
  Data folder     %s (removed on exit)
  Mail folder     %s

`

type demoCommand struct{}

// Run serves from a fresh folder. It gets no variable but SECKILL_LISTEN, and even a flag
// cannot lead it to a real shop's stores, files, money or mail.
func (demoCommand) Run(ctx context.Context, s *settings) (err error) {
	if len(s.HTTPS.names) > 0 {
		return wrongSetting("domain", errors.New("is for seckill serve: the demo would throw its certificate away"))
	}
	s.demo = true
	s.DatabaseURL, s.RedisURL, s.SiteDir, s.SecretKey = "", "", "", ""
	s.Payments = paymentSettings{BankHold: s.Payments.BankHold, CheckoutURL: s.Payments.CheckoutURL}
	s.Mail = mailSettings{SMTPURL: mailToFiles}
	s.DataDir, err = os.MkdirTemp("", "seckill-demo-")
	if err != nil {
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
		if err := createSampleSlot(ctx, a); err != nil {
			return err
		}
		password, err := a.Accounts.MakeOwner(ctx, demoOwner)
		if err != nil {
			return err
		}
		owner, err := a.Accounts.NewOperatorsToken(ctx, "demo", domain.Owner)
		if err != nil {
			return err
		}
		_, err = fmt.Printf(demoGreeting, a.Shop.PublicURL, demoOwner, password, owner.Token, s.DataDir, s.mailDir())
		return err
	})
}
