package domain

// Purpose is what a link does. It is also the path of the link's page, and the
// name of its mail's template.
type Purpose string

// The purposes of a link.
const (
	ConfirmEmail  Purpose = "confirm-email"
	ResetPassword Purpose = "reset-password"
	Invitation    Purpose = "invitation"
	// Confirmed is a ConfirmEmail link that has been used. It can do nothing, and lets its page say so.
	Confirmed Purpose = "confirmed"
)

// Link is a secret that was mailed to an address, and works once.
type Link struct {
	ID        ID      `json:"id"`
	TokenHash []byte  `json:"-"`
	Purpose   Purpose `json:"-"`
	// UserID is whose account it is for, or who sent an invitation.
	UserID ID     `json:"-"`
	Email  string `json:"email"`
	// Role is what an invitation offers.
	Role      Role `json:"role"`
	CreatedAt Time `json:"created_at"`
	ExpiresAt Time `json:"expires_at"`
	// MailError is why the last attempt at an invitation's mail failed.
	MailError string `json:"mail_error,omitempty" gorm:"-"`
}

// Validity is that of the link's mail.
func (l *Link) Validity() Validity { return Validity{ExpiresAt: l.ExpiresAt, LinkID: l.ID} }

// SignUp is a pending account. It becomes a user when somebody types the code that was mailed to its email.
type SignUp struct {
	Email string `gorm:"primaryKey"`
	// ID is new for each code.
	ID ID `gorm:"autoIncrement:false"`
	// Mails counts those sent for it, and Guesses the wrong codes.
	Mails, Guesses int
	ExpiresAt      Time
}
