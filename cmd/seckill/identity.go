package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/bojanz/currency"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/ops"
)

// access is what a command may do to the database that the settings name.
type access struct {
	creates, migrates bool
	// unseals says that the command decrypts stored secrets, and so needs the secret key.
	unseals bool
}

func toUse() access     { return access{} }
func toSetUp() access   { return access{creates: true} }
func toMigrate() access { return access{migrates: true} }
func toServe() access   { return access{creates: true, migrates: true, unseals: true} }

// withStore opens the shop's database, runs work, and closes it.
func withStore(ctx context.Context, s *settings, may access, work func(*repository.Store, *domain.Identity) error) (err error) {
	store, err := openStore(ctx, s, may)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	shop, err := identify(ctx, store, s, may)
	if err != nil {
		return err
	}
	// The currency library drops withdrawn currencies, so register the shop's own, in which its prices are stored.
	currency.Register(shop.Currency, currency.Definition{Digits: shop.CurrencyDigits})
	return work(store, shop)
}

func openStore(ctx context.Context, s *settings, may access) (store *repository.Store, err error) {
	var refusal error
	approve := func(vault string) error {
		refusal = s.approveKey(vault, may)
		if refusal == nil && vault == "" {
			_, refusal = currencyDigits(cmp.Or(s.Currency, "USD"))
		}
		return refusal
	}
	opening := repository.Opening{Clock: domain.SystemClock, MayCreate: may.creates, MayMigrate: may.migrates, Approve: approve}
	flag := "data-dir"
	if s.DatabaseURL == "" {
		store, err = repository.OpenSQLite(ctx, s.DataDir, opening)
	} else {
		flag = "database-url"
		store, err = repository.OpenMySQL(ctx, s.DatabaseURL, opening)
	}
	return store, cmp.Or(refusal, s.explainNoShop(err), wrongSetting(flag, err))
}

// explainNoShop turns ErrNoShop into advice. It returns nil for any other error.
func (s *settings) explainNoShop(err error) error {
	if !errors.Is(err, repository.ErrNoShop) {
		return nil
	}
	return fmt.Errorf("%s holds no shop: check the working folder, SECKILL_DATA_DIR and SECKILL_DATABASE_URL, "+
		"or make a shop with seckill admin owner EMAIL", s.database())
}

// identify reads what the shop stored at its first start, or stores it.
func identify(ctx context.Context, store *repository.Store, s *settings, may access) (*domain.Identity, error) {
	shop, err := store.Read(ctx).Identity()
	switch {
	case domain.CodeOf(err) == domain.NotFound:
		err = createShop(ctx, store, s)
	case err != nil:
	case may.migrates && ops.IsKeyless(shop.VaultKey):
		err = sealKeyless(ctx, store, s)
	case s.Currency != "" && s.Currency != shop.Currency:
		err = changeCurrency(ctx, store, s, may, shop.Currency)
	default:
		return shop, nil
	}
	if err != nil {
		return nil, err
	}
	return identify(ctx, store, s, may)
}

func createShop(ctx context.Context, store *repository.Store, s *settings) error {
	secretKey, err := s.sealingKey()
	if err != nil {
		return err
	}
	shop := domain.Identity{Namespace: rand.Text()[:8], Secret: make([]byte, 32), Currency: cmp.Or(s.Currency, "USD")}
	rand.Read(shop.Secret)
	shop.CurrencyDigits, _ = currency.GetDigits(shop.Currency)
	_, shop.VaultKey = ops.NewVault(secretKey)
	err = store.InTx(ctx, func(tx *repository.Tx) error { return tx.InsertIdentity(shop) })
	switch {
	case err == nil:
		s.tell("Made a new shop in %s, with prices in %s.", s.database(), shop.Currency)
	case !errors.Is(err, repository.ErrDuplicate): // Otherwise another process has come first.
		return err
	}
	return nil
}

func currencyDigits(code string) (uint8, error) {
	digits, known := currency.GetDigits(code)
	if !known {
		return 0, wrongSetting("currency", fmt.Errorf("%q is not an ISO 4217 code, such as USD", code))
	}
	return digits, nil
}

// changeCurrency changes the shop's currency if no price is stored yet, and the command may also create a shop.
func changeCurrency(ctx context.Context, store *repository.Store, s *settings, may access, stored string) error {
	digits, err := currencyDigits(s.Currency)
	if err != nil {
		return err
	}
	if !may.creates {
		return wrongSetting("currency", fmt.Errorf("this shop's currency is %s, not %s", stored, s.Currency))
	}
	return store.InTx(ctx, func(tx *repository.Tx) error {
		changed, err := tx.SetCurrency(s.Currency, digits)
		if err != nil {
			return err
		}
		if !changed {
			return wrongSetting("currency", fmt.Errorf("this shop's prices are stored in %s, and cannot become %s", stored, s.Currency))
		}
		return tx.NewNamespace()
	})
}

type migrateCommand struct{}

func (migrateCommand) Run(ctx context.Context, s *settings) error {
	return withStore(ctx, s, toMigrate(), func(*repository.Store, *domain.Identity) error {
		_, err := fmt.Println("The shop in", s.database(), "is up to date.")
		return err
	})
}
