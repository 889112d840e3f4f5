package main

import (
	"context"
	"fmt"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ops"
)

type auditCommand struct{}

func (auditCommand) Run(ctx context.Context, s *settings) error {
	return withStore(ctx, s, toUse(), func(store *repository.Store, _ *domain.Identity) error {
		report, err := ops.Audit(ctx, store)
		if err == nil && s.Mail.SMTPURL == "" {
			err = report.AddWaitingMail(ctx, store)
		}
		if err != nil {
			return err
		}
		for _, exception := range report.Exceptions {
			fmt.Println("exception:", exception)
		}
		for _, breach := range report.Breaches {
			fmt.Println("breach:", breach)
		}
		if len(report.Breaches) > 0 {
			return fmt.Errorf("the audit found %d breaches", len(report.Breaches))
		}
		_, err = fmt.Printf("ok: every invariant holds in %d sales with %d items\n", report.Sales, report.Items)
		return err
	})
}
