package repository

import (
	"seckill/domain"
)

// LogChanges adds subjects to the change log when the transaction commits.
func (tx *Tx) LogChanges(subjects []domain.Subject) { tx.changes = append(tx.changes, subjects...) }

// appendChanges numbers the entries under the lock on the shop's row, so the
// numbers follow commit order and a reader that resumes from one misses none.
func (tx *Tx) appendChanges() error {
	if len(tx.changes) == 0 {
		return nil
	}
	if err := tx.db.Exec("UPDATE shop SET last_change = last_change + ?", len(tx.changes)).Error; err != nil {
		return err
	}
	last, err := tx.LastChange()
	if err != nil {
		return err
	}
	tx.witness(Witness{Change: last})
	number := last - int64(len(tx.changes))
	return insertAll(tx, "changes", "number, topic, subject_id", tx.changes, func(args []any, s domain.Subject) []any {
		number++
		return append(args, number, string(s.Topic), int64(s.ID))
	})
}

// LastChange is the number of the newest entry in the change log.
func (r Reader) LastChange() (number int64, err error) {
	err = r.db.Raw("SELECT last_change FROM shop").Scan(&number).Error
	return number, err
}

// Changes returns the entries that follow a number, oldest first.
func (r Reader) Changes(page domain.Page) ([]domain.Change, error) {
	return all[domain.Change](r.db.Where("number > ?", page.After).Order("number").Limit(page.Limit))
}

// DeleteChanges removes the entries up to and including a number.
func (tx *Tx) DeleteChanges(through int64) error {
	return tx.db.Exec("DELETE FROM changes WHERE number <= ?", through).Error
}
