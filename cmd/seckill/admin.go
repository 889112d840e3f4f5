package main

import (
	"context"
	"fmt"
)

type adminCommand struct {
	Token adminTokenCommand `cmd:"" help:"Print a new admin API token."`
}

type adminTokenCommand struct{}

func (adminTokenCommand) Run(ctx context.Context, s *settings) error {
	return withApp(ctx, s, func(a *app) error {
		session, err := a.Accounts.NewAPIToken(ctx)
		if err != nil {
			return err
		}
		_, err = fmt.Println(session.Token)
		return err
	})
}
