package repository

import (
	"gorm.io/gorm"

	"seckill/domain"
)

// EntriesOf returns these shoppers' entries in a sale.
func (r Reader) EntriesOf(sale domain.ID, users []domain.ID) ([]domain.Entry, error) {
	return allIn[domain.Entry](r, users, func(some []domain.ID) *gorm.DB { return r.db.Where("user_id IN ? AND sale_id = ?", some, sale) })
}

// EachEntry visits a sale's entries numbered after+1 to through, in order. It goes
// round GORM's reflection, and holds no connection while visit runs.
func (r Reader) EachEntry(sale domain.ID, after, through int64, visit func(domain.Entry) error) error {
	const pageSize = 20_000
	for ; after < through; after += pageSize {
		entries, err := r.entries(sale, after, min(through, after+pageSize))
		if err != nil {
			return classify(err)
		}
		for _, entry := range entries {
			if err := visit(entry); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r Reader) entries(sale domain.ID, after, through int64) ([]domain.Entry, error) {
	rows, err := r.db.Raw("SELECT number, user_id, variant_id FROM entries WHERE sale_id = ? AND number > ? AND number <= ? ORDER BY number", sale, after, through).Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	entries := make([]domain.Entry, 0, through-after)
	for entry := (domain.Entry{SaleID: sale}); rows.Next(); entries = append(entries, entry) {
		if err := rows.Scan(&entry.Number, (*int64)(&entry.UserID), (*int64)(&entry.VariantID)); err != nil {
			return nil, err
		}
	}
	return entries, rows.Err()
}

// AddEntries adds entries to a locked sale, and saves the door that counts them.
func (tx *Tx) AddEntries(sale *domain.Sale, entries []domain.Entry) error {
	return tx.Together(func() error {
		if err := insertAll(tx, "entries", "sale_id, number, user_id, variant_id", entries, func(args []any, e domain.Entry) []any {
			return append(args, int64(e.SaleID), e.Number, int64(e.UserID), int64(e.VariantID))
		}); err != nil {
			return err
		}
		return tx.write("UPDATE sales SET joined = ?, early = ?, sealed = ?, mark = ?, mark_at = ? WHERE id = ?",
			sale.Joined, sale.Early, sale.Sealed, sale.Mark, int64(sale.MarkAt), int64(sale.ID))
	})
}
