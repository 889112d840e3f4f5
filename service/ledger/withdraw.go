package ledger

import (
	"slices"

	"seckill/domain"
)

// Withdraw removes a shopper's entry. Its number is not given out again.
func (tx *Tx) Withdraw(user domain.ID) error {
	entry := tx.entries[user]
	if entry == nil {
		return domain.Missing("entry")
	}
	putWithUndo(tx, tx.entries, user, nil)
	c := &tx.changes
	c.Entries = slices.DeleteFunc(slices.Clone(c.Entries), func(added *domain.Entry) bool { return added.UserID == user })
	c.RemovedEntries = append(c.RemovedEntries, entry.Number)
	tx.Sale.Entries--
	tx.Sale.RemovedEntries++
	return nil
}
