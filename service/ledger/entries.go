package ledger

import "seckill/domain"

// Enter gives each shopper who has no entry the next number, and makes every
// entry say what is stored for its shopper.
func (tx *Tx) Enter(entries []*domain.Entry) error {
	users := make([]domain.ID, len(entries))
	for i, entry := range entries {
		users[i] = entry.UserID
	}
	earlier, err := tx.EntriesOf(tx.Sale.ID, users)
	if err != nil {
		return err
	}
	stored := make(map[domain.ID]domain.Entry, len(entries))
	for _, entry := range earlier {
		stored[entry.UserID] = entry
	}
	var fresh []domain.Entry
	for _, entry := range entries {
		if _, found := stored[entry.UserID]; !found {
			tx.Sale.Joined++
			entry.SaleID, entry.Number = tx.Sale.ID, tx.Sale.Joined
			stored[entry.UserID], fresh = *entry, append(fresh, *entry)
		}
		*entry = stored[entry.UserID]
	}
	return tx.AddEntries(tx.Sale, fresh)
}
