package ledger

import "seckill/domain"

// ClaimReference keeps a payment's reference for its order. The command fails with repository.ErrDuplicate if another
// order has it, in any sale.
func (tx *Tx) ClaimReference(payment *domain.Payment) {
	tx.changes.Confirmed = append(tx.changes.Confirmed, payment)
}
