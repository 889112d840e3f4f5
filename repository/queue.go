package repository

import "seckill/domain"

// Queue is one table of the transactional outbox. Its rows are tasks, each with an id and the columns of a domain.Progress.
type Queue struct {
	table string
	// keepsDone keeps the row of a finished task, as a log.
	keepsDone bool
	// recurs holds further assignments for a task that has succeeded and will run again.
	recurs string
	// dueSince, if set, is an expression that takes the place of next_attempt_at in a task's age.
	dueSince string
}

// Lease takes a task by postponing its next attempt, which hides it from other processes. It is a compare-and-swap,
// and reports false if somebody has changed the time that the caller saw.
func (tx *Tx) Lease(q Queue, id domain.ID, seen, until domain.Time) (bool, error) {
	result := tx.db.Exec("UPDATE "+q.table+" SET next_attempt_at = ? WHERE id = ? AND status = ? AND next_attempt_at = ?",
		until, id, domain.DeliveryPending, seen)
	return result.RowsAffected == 1, result.Error
}

// Settle stores the outcome of a leased task. It changes nothing if the lease is gone, as when the task
// was requested again meanwhile.
func (tx *Tx) Settle(q Queue, id domain.ID, leasedUntil domain.Time, p domain.Progress) error {
	const stillLeased = " WHERE id = ? AND next_attempt_at = ?"
	if p.Status == domain.DeliveryDelivered && !q.keepsDone {
		return tx.db.Exec("DELETE FROM "+q.table+stillLeased, id, leasedUntil).Error
	}
	assignments := "status = ?, attempts = ?, last_error = ?, next_attempt_at = ?"
	return tx.db.Exec("UPDATE "+q.table+" SET "+assignments+stillLeased,
		p.Status, p.Attempts, p.LastError, p.NextAttemptAt, id, leasedUntil).Error
}

// Recur is Settle for a task that has succeeded, and is to run again at a time.
func (tx *Tx) Recur(q Queue, id domain.ID, leasedUntil, at domain.Time) error {
	assignments := "attempts = 0, last_error = '', next_attempt_at = ?" + q.recurs
	return tx.db.Exec("UPDATE "+q.table+" SET "+assignments+" WHERE id = ? AND next_attempt_at = ?", at, id, leasedUntil).Error
}

// dueByPriority returns the tasks that are due: the most urgent first, and among equals the longest due.
// A query for each priority reads the index in order, however long the queue.
func dueByPriority[T any](r Reader, t table[T], now domain.Time, limit int) (due []*T, err error) {
	for priority := domain.Urgent; priority >= domain.Bulk && len(due) < limit; priority-- {
		some, err := t.where(r, "status = ? AND priority = ? AND next_attempt_at <= ? ORDER BY next_attempt_at, id LIMIT ?",
			domain.DeliveryPending, priority, now, limit-len(due))
		if err != nil {
			return nil, err
		}
		due = append(due, some...)
	}
	return due, nil
}
