package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"seckill/domain"
	"seckill/service/setup"
)

type doctorCommand struct {
	MailTo string `env:"-" placeholder:"ADDRESS" help:"First send a test mail to this address."`
}

func (c doctorCommand) Run(ctx context.Context, s *settings) error {
	return withApp(ctx, s, func(a *app) error {
		if c.MailTo != "" {
			if err := a.Setup.SendTestMail(ctx, c.MailTo, domain.English); err != nil {
				return fmt.Errorf("--mail-to: %w", err)
			}
		}
		report, err := a.Setup.Run(ctx, nil)
		if err != nil {
			return err
		}
		var wrong []string
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		for _, check := range report.Checks {
			fmt.Fprintf(table, "%s\t%s\t%s\n", check.State, check.Name, strings.Join(strings.Fields(check.Message), " "))
			if check.State == setup.Wrong {
				wrong = append(wrong, check.Name)
			}
		}
		if err := table.Flush(); err != nil || len(wrong) == 0 {
			return err
		}
		return fmt.Errorf("mend these before a sale: %s", strings.Join(wrong, ", "))
	})
}
