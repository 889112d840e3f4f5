package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ops"
)

type keyCommand struct {
	Change keyChangeCommand `cmd:"" help:"Seal the stored secrets under a new secret key."`
	GiveUp keyGiveUpCommand `cmd:"" help:"Replace a lost secret key, which turns off everybody's two-step and every webhook."`
}

type keyChangeCommand struct {
	NewSecretKey string `placeholder:"KEY" help:"The new key. Without it, a shop on SQLite gets a new key file."`
}

func (c keyChangeCommand) Run(ctx context.Context, s *settings) error {
	next := *s
	next.SecretKey = strings.TrimSpace(c.NewSecretKey)
	if next.checkCanSeal() != nil {
		return wrongSetting("new-secret-key", errors.New("is required on MySQL: "+howToMakeAKey))
	}
	if err := checkSecretKey(next.SecretKey); err != nil {
		return wrongSetting("new-secret-key", err)
	}
	return withStore(ctx, s, access{unseals: true}, func(store *repository.Store, _ *domain.Identity) error {
		oldKeys, err := s.secretKeys()
		if err != nil {
			return err
		}
		return next.takeNewKey(func(key string) error { return ops.ChangeKey(ctx, store, oldKeys, key) })
	})
}

type keyGiveUpCommand struct{}

func (keyGiveUpCommand) Run(ctx context.Context, s *settings) error {
	if err := s.checkCanSeal(); err != nil {
		return err
	}
	return withStore(ctx, s, toUse(), func(store *repository.Store, shop *domain.Identity) error {
		if _, err := s.openVault(shop.VaultKey); err == nil {
			return errors.New("the key is not lost: it opens this shop's secrets. To replace it, run seckill key change")
		}
		return s.takeNewKey(func(key string) error {
			if err := ops.GiveUpKey(ctx, store, key); err != nil {
				return err
			}
			_, err := fmt.Println("Two-step is off for everybody. Every webhook is off: give each a new secret, and turn it on again.")
			return err
		})
	})
}

// takeNewKey calls seal with the new secret key: the setting, or else the key of a new file. The old file is only
// renamed, so the shop still opens if a crash interrupts this.
func (s *settings) takeNewKey(seal func(key string) error) error {
	file := filepath.Join(s.keyDir, keyFileName)
	advice := "Start every server and worker with the new key in SECKILL_SECRET_KEY."
	if s.usesKeyFile() {
		advice = "The new key is in " + file + ". Keep a copy of it."
		retired := file + time.Now().UTC().Format(".until-20060102-150405.000")
		if err := os.Rename(file, retired); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	key, err := s.sealingKey()
	if err != nil {
		return err
	}
	if err := seal(key); err != nil {
		return err
	}
	_, err = fmt.Println(advice, "Earlier backups still need the key that they were made under.")
	return err
}
