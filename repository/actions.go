package repository

import (
	"seckill/domain"
)

// Actions lists what staff have changed, newest first.
func (r Reader) Actions(page domain.Page) ([]*domain.Action, error) {
	const actor = "(SELECT COALESCE(u.email, u.name) FROM users u WHERE u.id = actions.user_id) AS actor"
	return all[*domain.Action](newestFirst(r.db.Select("*, "+actor), page))
}

// appendAction stores the context's action, unless an earlier transaction has.
func (tx *Tx) appendAction() error {
	s := &script{tx: tx}
	if action := domain.ActionOf(tx.db.Statement.Context); action != nil {
		s.insertActions([]*domain.Action{action})
	}
	return s.send()
}

func (s *script) insertActions(actions []*domain.Action) {
	insert(s, "actions", "id, user_id, method, path, body, at", actions, func(args []any, a *domain.Action) []any {
		id := s.tx.store.NewID()
		s.tx.AfterCommit(func() { a.ID = id })
		return append(args, id, a.UserID, a.Method, a.Path, a.Body, s.tx.store.Now())
	}, "")
}
