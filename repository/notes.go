package repository

import (
	"seckill/domain"
)

var notesTable = table[domain.OrderNote]{"order_notes n",
	"id, order_id, event_number, author_id, text, created_at, " +
		"COALESCE((SELECT COALESCE(u.email, u.name) FROM users u WHERE u.id = n.author_id), '')",
	func(fields []any, n *domain.OrderNote) []any {
		return append(fields, &n.ID, &n.OrderID, &n.EventNumber, &n.AuthorID, &n.Text, &n.CreatedAt, &n.Author)
	}}

// addNotes loads the notes of the orders that have any.
func (r Reader) addNotes(views []*domain.OrderView) error {
	byID, noted := viewsWhere(views, func(v *domain.OrderView) bool { return v.HasNotes })
	notes, err := whereIn(r, notesTable, "order_id", noted, " ORDER BY created_at, id")
	for _, note := range notes {
		byID[note.OrderID].AddNote(note)
	}
	return err
}

// viewsWhere maps and lists the ids of the views that fit.
func viewsWhere(views []*domain.OrderView, fits func(*domain.OrderView) bool) (map[domain.OrderID]*domain.OrderView, []domain.OrderID) {
	var some []*domain.OrderView
	for _, view := range views {
		if fits(view) {
			some = append(some, view)
		}
	}
	return index(some, func(v *domain.OrderView) domain.OrderID { return v.ID })
}

func (s *script) insertNotes(notes []*domain.OrderNote) {
	if len(notes) == 0 {
		return
	}
	insert(s, "order_notes", "id, order_id, event_number, author_id, text, created_at", notes, func(args []any, n *domain.OrderNote) []any {
		return append(args, int64(n.ID), int64(n.OrderID), n.EventNumber, int64(n.AuthorID), n.Text, int64(n.CreatedAt))
	}, "")
	_, orders := index(notes, func(n *domain.OrderNote) domain.OrderID { return n.OrderID })
	s.add("UPDATE orders SET has_notes = 1 WHERE id IN " + list(orders))
}
