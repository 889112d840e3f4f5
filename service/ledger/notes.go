package ledger

import "seckill/domain"

// AddNote adds a note that only staff see.
func (tx *Tx) AddNote(order *domain.OrderView, remark domain.Remark) { tx.addNote(order, remark, 0) }

// Explain gives the shopper a reason for the event that the command records next. An empty reason adds nothing.
func (tx *Tx) Explain(order *domain.OrderView, reason domain.Remark) {
	if reason.Text != "" {
		tx.addNote(order, reason, tx.Sale.LastEvent+1)
	}
}

func (tx *Tx) addNote(order *domain.OrderView, remark domain.Remark, eventNumber int64) {
	note := &domain.OrderNote{
		ID:          tx.NewID(),
		OrderID:     order.ID,
		EventNumber: eventNumber,
		AuthorID:    remark.AuthorID,
		Text:        remark.Text,
		CreatedAt:   tx.Now,
	}
	order.HasNotes = true
	order.AddNote(note)
	tx.changes.Notes = append(tx.changes.Notes, note)
}
