package repository

import (
	"seckill/domain"
)

type erasedBuyer struct {
	id   []byte
	sale domain.ID
}

var erasedBuyersTable = table[erasedBuyer]{"erased_buyers", "id, sale_id", func(fields []any, b *erasedBuyer) []any {
	return append(fields, &b.id, &b.sale)
}}

// NoteErasedBuyer stores under an id the running sales in which a user has ordered. Prune deletes each as its sale closes.
func (tx *Tx) NoteErasedBuyer(id []byte, user domain.ID) error {
	sales, err := ids(tx.db.Table("sales").Where("closed_at = 0 AND id IN (SELECT sale_id FROM orders WHERE user_id = ?)", user))
	if err != nil {
		return err
	}
	rows := make([]*erasedBuyer, len(sales))
	for i, sale := range sales {
		rows[i] = &erasedBuyer{id, sale}
	}
	s := &script{tx: tx}
	erasedBuyersTable.upsert(s, rows, "sale_id")
	return s.send()
}

// BarErasedBuyers sets the barred sales of new accounts, which are mapped by the ids that NoteErasedBuyer takes.
func (tx *Tx) BarErasedBuyers(users map[string]*domain.User) error {
	keys := make([]any, 0, len(users))
	for id := range users {
		keys = append(keys, []byte(id))
	}
	rows, err := erasedBuyersTable.whereAny(tx.Reader, "id", keys, "")
	for _, row := range rows {
		user := users[string(row.id)]
		user.BarredSales = user.BarredSales.With(row.sale)
	}
	return err
}
