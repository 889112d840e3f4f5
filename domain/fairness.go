package domain

// MaxEntries bounds a waiting room at about 100 MB in each process, and a draw at about 400 MB.
const MaxEntries = 2_000_000

// Entry is one shopper's place in a waiting room, or their entry in a draw.
type Entry struct {
	SaleID ID
	Number int64
	// VariantID is for a draw, and Wishes are for a waiting room.
	UserID, VariantID ID
	Wishes            Wishes
}

// Claim is a shopper's turn at an item's next units: a rank in a draw, or a
// place on a waitlist.
type Claim struct {
	SaleID, VariantID ID
	Position          int64
	UserID            ID
}

// ClaimSource is why the shop places an order for a shopper.
type ClaimSource string

// The sources of claims.
const (
	FromWaitlist ClaimSource = "waitlist"
	FromDraw     ClaimSource = "draw"
	// FromWish is no claim, as it goes behind those who are in line for an item.
	FromWish ClaimSource = "wish"
)

// AccessCode lets its holder into a sale, perhaps early.
type AccessCode struct {
	ID        ID     `json:"id"`
	SaleID    ID     `json:"-"`
	BatchID   ID     `json:"-"` // The codes that one request made share it.
	Code      string `json:"code"`
	SingleUse bool   `json:"single_use"`
	OpensAt   Time   `json:"opens_at"`
	UsedBy    ID     `json:"used_by,omitempty"`
	// UsedByEmail is filled only where codes are listed, and stays nil for a deleted account.
	UsedByEmail *string `json:"used_by_email,omitempty" gorm:"-"`
}
