package main

import (
	"context"
	"fmt"

	"seckill/domain"
)

type adminCommand struct {
	Owner adminOwnerCommand `cmd:"" help:"Make an owner, or rescue one who is locked out, and print their new password."`
	Token adminTokenCommand `cmd:"" help:"Print a new admin API token."`
}

type adminOwnerCommand struct {
	Email string `arg:"" env:"-" help:"The owner's email."`
}

func (c adminOwnerCommand) Run(ctx context.Context, s *settings) error {
	return withAccess(ctx, s, toSetUp(), func(a *app) error {
		password, err := a.Accounts.MakeOwner(ctx, c.Email)
		if err != nil {
			return err
		}
		_, err = fmt.Println(password)
		return err
	})
}

type adminTokenCommand struct {
	Name string      `default:"command line" env:"-" help:"What the token is for."`
	Role domain.Role `default:"owner" env:"-" help:"read_only, manager, owner or checkout."`
}

func (c adminTokenCommand) Run(ctx context.Context, s *settings) error {
	return withApp(ctx, s, func(a *app) error {
		session, err := a.Accounts.NewOperatorsToken(ctx, c.Name, c.Role)
		if err != nil {
			return err
		}
		_, err = fmt.Println(session.Token)
		return err
	})
}
