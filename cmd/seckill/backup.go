package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"seckill/domain"
	"seckill/repository"
)

type backupCommand struct {
	File string `arg:"" type:"path" env:"-" help:"The file to make, which must not exist."`
}

func (c backupCommand) Run(ctx context.Context, s *settings) error {
	if s.DatabaseURL != "" {
		return errors.New("this shop is on MySQL: back it up with mysqldump --single-transaction, as in docs/backup.md")
	}
	if err := repository.BackUpSQLite(ctx, s.DataDir, c.File); err != nil {
		return cmp.Or(s.explainNoShop(err), err)
	}
	key := "SECKILL_SECRET_KEY, if the shop has one"
	if files := s.keyFiles(); s.usesKeyFile() && len(files) > 0 {
		key = strings.Join(files, " and ")
	}
	_, err := fmt.Printf("The backup of %s is in %s.\n"+
		"The secret key is not in it, and must be kept too, in another place: %s.\n", s.database(), c.File, key)
	return err
}

type restoreCommand struct {
	File       string `arg:"" type:"path" env:"-" help:"A file from seckill backup."`
	WithoutKey bool   `env:"-" help:"Restore it although its secret key is lost. Then run seckill key give-up."`
}

func (c restoreCommand) Run(ctx context.Context, s *settings) error {
	if s.DatabaseURL != "" {
		return errors.New("this shop is on MySQL: load the dump with mysql and then run seckill restored, as in docs/backup.md")
	}
	replaced, err := repository.RestoreSQLite(ctx, s.DataDir, c.File, func(draftDir string) error {
		draft := *s
		draft.DataDir = draftDir
		return putOnHold(ctx, &draft, access{migrates: true, unseals: !c.WithoutKey})
	})
	if replaced != "" {
		fmt.Println("The database that was there is now in", replaced)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Printf("The shop in %s is restored from %s.\n%s\n", s.database(), c.File, onHoldMessage)
	return err
}

type restoredCommand struct{}

func (restoredCommand) Run(ctx context.Context, s *settings) error {
	if err := putOnHold(ctx, s, toMigrate()); err != nil {
		return err
	}
	_, err := fmt.Println(onHoldMessage)
	return err
}

const onHoldMessage = "Every sign-in and token has ended. The shop is on hold, and sells and sends nothing, until you run seckill reopen."

func putOnHold(ctx context.Context, s *settings, may access) error {
	return withStore(ctx, s, may, func(store *repository.Store, shop *domain.Identity) error {
		return store.PutShopOnHold(ctx, shop.Namespace)
	})
}
