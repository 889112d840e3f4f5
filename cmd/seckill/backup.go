package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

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
		return err
	}
	_, err := fmt.Println("The backup is in", c.File)
	return err
}

type restoreCommand struct {
	File string `arg:"" type:"path" env:"-" help:"A file from seckill backup."`
}

func (c restoreCommand) Run(ctx context.Context, s *settings) error {
	if s.DatabaseURL != "" {
		return errors.New("this shop is on MySQL: load the dump with mysql and then run seckill restored, as in docs/backup.md")
	}
	replaced, err := repository.RestoreSQLite(ctx, s.DataDir, c.File, func(draftDir string) error {
		draft := *s
		draft.DataDir = draftDir
		return adoptRestored(ctx, &draft)
	})
	if replaced != "" {
		fmt.Println("The database that was there is now in", replaced)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Println("The shop is restored from", c.File)
	return err
}

type restoredCommand struct{}

func (restoredCommand) Run(ctx context.Context, s *settings) error {
	if err := adoptRestored(ctx, s); err != nil {
		return err
	}
	_, err := fmt.Println("The shop will start with nothing in Redis. Restart any server or worker that is running.")
	return err
}

// adoptRestored gives the shop a new namespace, and checks that the settings open it.
// Redis remembers what came after the backup, under change and event numbers that
// the shop will use again, so its copies would pass for fresh.
func adoptRestored(ctx context.Context, s *settings) error {
	store, err := openStore(ctx, s)
	if err != nil {
		return err
	}
	err = store.InTx(ctx, func(tx *repository.Tx) error { return tx.SetNamespace(rand.Text()[:8]) })
	if err := errors.Join(err, store.Close()); err != nil {
		return err
	}
	return withApp(ctx, s, func(*app) error { return nil })
}
