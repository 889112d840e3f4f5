package domain

// OwnEntry is a shopper's entry in a draw, or their place in a waiting room or on a waitlist, as they see it.
type OwnEntry struct {
	SaleID ID     `json:"sale_id"`
	Title  string `json:"title"`
	// Pictures are those of the chosen product, or else of the lead.
	Pictures []string `json:"pictures" gorm:"serializer:json"`
	Kind     string   `json:"kind" gorm:"-"`
	Status   string   `json:"status" gorm:"-"`
	StartsAt Time     `json:"starts_at"`
	EndsAt   Time     `json:"ends_at"`
	// These three are empty in a waiting room.
	VariantID    ID     `json:"variant_id,omitempty"`
	ProductTitle string `json:"product_title,omitempty"`
	VariantName  string `json:"variant_name,omitempty"`
	// Ahead counts those who are before the shopper, while they wait.
	Ahead *int64 `json:"ahead,omitempty" gorm:"-"`
	// OrderID is the shopper's latest order in the sale.
	OrderID OrderID `json:"order_id,omitempty"`

	Mode          Mode  `json:"-"`
	EntriesClosed bool  `json:"-"`
	DrawnAt       Time  `json:"-"`
	ClosedAt      Time  `json:"-"`
	Version       int64 `json:"-"`
	// Position is the place on the waitlist, or nil.
	Position *int64 `json:"-"`
}

// EntryWaiting is the status of somebody who is in line.
const EntryWaiting = "waiting"

// Describe sets the kind and the status at an instant. It cannot tell who has been let into a waiting room.
func (e *OwnEntry) Describe(now Time) {
	isOver := e.ClosedAt != 0 || now >= e.EndsAt
	e.Kind, e.Status = "waiting_room", EntryWaiting
	switch {
	case e.Mode == ModeDraw:
		e.Kind, e.Status = "draw", e.drawStatus(isOver)
	case e.Position != nil:
		e.Kind = "waitlist"
		if e.ClosedAt != 0 {
			e.Status = "ended"
		}
	case e.OrderID != 0:
		e.Status = "ordered"
	case isOver:
		e.Status = "ended"
	case now < e.StartsAt:
		e.Status = "entered"
	}
}

func (e *OwnEntry) drawStatus(isOver bool) string {
	switch drawn, closed := e.DrawnAt != 0, e.ClosedAt != 0; {
	case e.OrderID != 0:
		return "won"
	case drawn && closed:
		return "lost"
	case drawn:
		return "in_reserve"
	case closed:
		return "called_off"
	case isOver || e.EntriesClosed:
		return "drawing"
	}
	return "entered"
}
