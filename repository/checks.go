package repository

import (
	"cmp"
	"fmt"
	"slices"

	"seckill/domain"
)

// ChecksQueue holds a row for each payment whose provider will be asked again.
var ChecksQueue = Queue{table: "checks", recurs: ", priority = 0"}

var checksTable = table[domain.PaymentCheck]{"checks", "id, order_id, priority, status, attempts, last_error, next_attempt_at",
	func(fields []any, c *domain.PaymentCheck) []any {
		return append(fields, &c.ID, &c.OrderID, &c.Priority, &c.Status, &c.Attempts, &c.LastError, &c.NextAttemptAt)
	}}

// DueChecks returns the checks that are due: the most urgent first, and among equals the longest due.
func (r Reader) DueChecks(now domain.Time, limit int) ([]*domain.PaymentCheck, error) {
	return dueByPriority(r, checksTable, now, limit)
}

const checkIsFailing = "attempts > 0 AND (status = '" + string(domain.DeliveryParked) + "' OR attempts >= 3)"

// FailingChecks returns the checks that are parked, or whose last few attempts have all failed.
func (r Reader) FailingChecks(limit int) ([]*domain.PaymentCheck, error) {
	return checksTable.where(r, checkIsFailing+" ORDER BY attempts DESC LIMIT ?", limit)
}

// RequestChecks schedules payment checks. It needs no sale's lock.
func (tx *Tx) RequestChecks(checks ...*domain.PaymentCheck) error {
	s := &script{tx: tx}
	s.requestChecks(checks)
	return s.send()
}

// requestChecks upserts checks. A stored one can only move earlier or to a higher priority, and a parked
// one becomes pending again.
func (s *script) requestChecks(checks []*domain.PaymentCheck) {
	// The rows are locked in the same order as in a shared transaction.
	slices.SortFunc(checks, func(a, b *domain.PaymentCheck) int { return cmp.Compare(a.ID, b.ID) })
	d := s.tx.store.dialect
	keepUnless := func(column, comparison string) string {
		return fmt.Sprintf("%[1]s = CASE WHEN %[2]s %[3]s %[1]s THEN %[2]s ELSE %[1]s END",
			column, fmt.Sprintf(d.newValue, column), comparison)
	}
	insert(s, checksTable.name, checksTable.columns, checks, checksTable.fields,
		d.onConflict+"status = 'pending', "+keepUnless("priority", ">")+", "+keepUnless("next_attempt_at", "<"))
}
