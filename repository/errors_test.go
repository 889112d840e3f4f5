package repository_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"seckill/domain"
	"seckill/repository"
)

func TestAFailedStatementIsNamedWithoutItsValues(t *testing.T) {
	const email = "anna@example.com"
	store, err := repository.OpenSQLite(t.Context(), t.TempDir(), repository.Opening{Clock: domain.SystemClock, MayCreate: true})
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	named := func(err error, statement string, kind error) {
		t.Helper()
		if !errors.Is(err, kind) || !strings.Contains(err.Error(), statement) || strings.Contains(err.Error(), email) {
			t.Errorf("got %v, want %v with %q and no email", err, kind, statement)
		}
	}

	_, err = store.Read(ended).UserByEmail(email)
	named(err, "FROM users WHERE email IN (?)", context.Canceled)
	if code := domain.CodeOf(err); code != domain.Unavailable {
		t.Errorf("the refusal's code is %q", code)
	}
	_, err = store.Read(ended).LastChange()
	named(err, "SELECT last_change FROM shop", context.Canceled)
	_, err = store.Read(ended).OrdersOf(1, []domain.ID{2})
	named(err, "reading orders", context.Canceled)

	user := &domain.User{ID: 1, Email: new(email), Role: domain.Shopper, Kind: domain.Person, Language: domain.English}
	err = store.InTx(t.Context(), func(tx *repository.Tx) error { return tx.InsertUsers(user, user) })
	named(err, "INSERT INTO users", repository.ErrDuplicate)
}
