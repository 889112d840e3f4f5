package domain

const maxNoteLength = 1000

// OrderNote is staff's own text about an order. It may be personal, so no event or webhook carries it.
type OrderNote struct {
	ID      ID      `json:"id"`
	OrderID OrderID `json:"-"`
	// EventNumber is set on a reason for the shopper, and names the event whose mail has it.
	// Only staff see a note without one.
	EventNumber int64 `json:"event_number,omitempty"`
	AuthorID    ID    `json:"-"`
	// Author is the writer's email, or the name of their token.
	Author    string `json:"author"`
	Text      string `json:"text"`
	CreatedAt Time   `json:"created_at"`
}

// Message is a reason as the shopper sees it.
type Message struct {
	Text      string `json:"text"`
	CreatedAt Time   `json:"created_at"`
}

// Remark is the text that a member of staff gives for a note or a reason.
type Remark struct {
	AuthorID ID
	Text     string
}

// Check trims the text, which may be empty, and refuses one that is too long.
func (r *Remark) Check(field string) error { return CheckText(field, &r.Text, 0, maxNoteLength) }

// AddNote adds a note to the view, and a reason to its messages as well.
func (v *OrderView) AddNote(note *OrderNote) {
	v.Notes = append(v.Notes, note)
	if note.EventNumber != 0 {
		v.Messages = append(v.Messages, Message{note.Text, note.CreatedAt})
	}
}

// ReasonFor returns what staff told the shopper about one of the order's events, if anything.
func (v *OrderView) ReasonFor(eventNumber int64) string {
	for _, note := range v.Notes {
		if note.EventNumber == eventNumber {
			return note.Text
		}
	}
	return ""
}
