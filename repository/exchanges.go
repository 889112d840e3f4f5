package repository

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"seckill/domain"
)

// usersBy names the table of users, to be read through one index. For a list of 200 keys or more, MySQL plans from
// the index's statistics, and a column that is mostly NULL could make it scan the table.
func (r Reader) usersBy(index string) string {
	return "users " + fmt.Sprintf(r.store.dialect.byIndex, index)
}

// SpentTokens returns which of these tokens have been used.
func (tx *Tx) SpentTokens(tokens []*domain.Assertion) (map[domain.AssertionID]bool, error) {
	keys := make([]any, len(tokens))
	for i, token := range tokens {
		keys[i] = token.ID[:]
	}
	spentTokens := table[[]byte]{"spent_tokens", "id", func(fields []any, id *[]byte) []any { return append(fields, id) }}
	rows, err := spentTokens.whereAny(tx.Reader, "id", keys, "")
	spent := make(map[domain.AssertionID]bool, len(tokens))
	for _, id := range rows {
		spent[domain.AssertionID(*id)] = true
	}
	return spent, err
}

// LockSubjects locks the accounts that some tokens of one issuer name, and maps those that exist by subject.
func (tx *Tx) LockSubjects(tokens []*domain.Assertion) (map[string]*domain.User, error) {
	keys := make([]any, len(tokens))
	for i, token := range tokens {
		keys[i] = token.Subject
	}
	known := table[domain.ID]{tx.usersBy("users_subject"), "id", func(fields []any, id *domain.ID) []any { return append(fields, id) }}
	rows, err := known.whereAny(tx.Reader, "subject", keys, " AND issuer = ?", tokens[0].Issuer)
	if len(rows) == 0 {
		return map[string]*domain.User{}, err
	}
	// The locks are taken by id, as every other writer of a user takes them.
	_, found := index(rows, func(id *domain.ID) domain.ID { return *id })
	users, err := all[*domain.User](tx.locking().Where("id IN " + list(found)).Order("id"))
	bySubject, _ := index(slices.DeleteFunc(users, (*domain.User).IsErased), func(user *domain.User) string { return *user.Subject })
	return bySubject, err
}

// SaveExchanges spends tokens, and adds external accounts and sessions, in one round trip. A token or a subject that
// is stored already gives ErrDuplicate. The rows go in the order of their keys, so that processes do not deadlock.
func (tx *Tx) SaveExchanges(tokens []*domain.Assertion, users []*domain.User, sessions []*domain.Session) error {
	slices.SortFunc(tokens, func(a, b *domain.Assertion) int { return bytes.Compare(a.ID[:], b.ID[:]) })
	slices.SortFunc(users, func(a, b *domain.User) int { return strings.Compare(*a.Subject, *b.Subject) })
	s := &script{tx: tx}
	insert(s, "spent_tokens", "id, expires_at", tokens, func(args []any, token *domain.Assertion) []any {
		return append(args, token.ID[:], int64(token.ExpiresAt))
	}, "")
	s.insertUsers(users)
	s.insertSessions(sessions)
	return s.send()
}
