package repository

import (
	"seckill/domain"
)

var entriesTable = table[domain.Entry]{"entries", "sale_id, number, user_id, variant_id",
	func(fields []any, e *domain.Entry) []any {
		return append(fields, &e.SaleID, &e.Number, &e.UserID, &e.VariantID)
	}}

// EntriesOf returns these shoppers' entries in a sale.
func (r Reader) EntriesOf(sale domain.ID, users []domain.ID) ([]*domain.Entry, error) {
	entries, err := whereIn(r, entriesTable, "user_id", users, " AND sale_id = ?", sale)
	return entries, r.confirmed(err, sale)
}

// EachEntry visits a sale's entries numbered after+1 to through, in order. It
// holds no connection while visit runs.
func (r Reader) EachEntry(sale domain.ID, after, through int64, visit func(domain.Entry) error) error {
	const pageSize = 20_000
	for ; after < through; after += pageSize {
		entries, err := entriesTable.where(r, "sale_id = ? AND number > ? AND number <= ? ORDER BY number",
			sale, after, min(through, after+pageSize))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if err := visit(*entry); err != nil {
				return err
			}
		}
	}
	return nil
}
