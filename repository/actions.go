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
	action := domain.ActionOf(tx.db.Statement.Context)
	if action == nil || action.ID != 0 {
		return nil
	}
	stored := *action
	stored.ID, stored.At = tx.store.NewID(), domain.Now()
	tx.AfterCommit(func() { action.ID = stored.ID })
	return tx.db.Create(&stored).Error
}
