package domain

// Traces is what the shop holds about a person beside their account, sessions and orders.
type Traces struct {
	SavedAddress *Address `json:"saved_address"`
	// Entries are in waiting rooms and draws.
	Entries     []OwnPlace `json:"entries"`
	Waitlists   []OwnPlace `json:"waitlists"`
	AccessCodes []OwnCode  `json:"access_codes"`
	Links       []OwnLink  `json:"links"`
	UnsentMails []OwnMail  `json:"unsent_mails"`
	// Notes are what staff have written about their orders.
	Notes []OwnNote `json:"notes"`
	// Actions are their changes as staff.
	Actions []OwnAction `json:"actions"`
}

// OwnPlace is an entry or a place on a waitlist. Number is the order of joining.
type OwnPlace struct {
	SaleID    ID    `json:"sale_id"`
	VariantID ID    `json:"variant_id,omitempty"`
	Number    int64 `json:"number"`
	Wishes    []ID  `json:"wishes,omitempty" gorm:"-"`
}

// OwnCode is a single-use access code that the person has used.
type OwnCode struct {
	SaleID ID     `json:"sale_id"`
	Code   string `json:"code"`
}

// OwnLink is a link that was mailed, without its token.
type OwnLink struct {
	Purpose   Purpose `json:"purpose"`
	Email     string  `json:"email"`
	CreatedAt Time    `json:"created_at"`
}

// OwnMail is a mail that waits, without its body, which may hold a link for another mailbox.
type OwnMail struct {
	Recipient string `json:"recipient"`
	Subject   string `json:"subject"`
	CreatedAt Time   `json:"created_at"`
}

// OwnAction is an entry of the staff log, without its body, which is the shop's.
type OwnAction struct {
	Method string `json:"method"`
	Path   string `json:"path"`
	At     Time   `json:"at"`
}

// OwnNote is a note on an order, without its author.
type OwnNote struct {
	OrderID   OrderID `json:"order_id"`
	Text      string  `json:"text"`
	CreatedAt Time    `json:"created_at"`
}
