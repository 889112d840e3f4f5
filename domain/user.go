package domain

// Language is the tag of one that the shop speaks, which names its folder in web/assets/words.
type Language string

// English is the language of a user who has chosen none.
const English Language = "en"

// UserKind tells people from the other holders of a session.
type UserKind string

// The kinds of user.
const (
	Person UserKind = "person"
	// External is a shopper who signs in at the merchant's own site, and has no password here.
	External UserKind = "external"
	// APIToken is a program with a role, a name and one lasting session.
	APIToken UserKind = "token"
	// TestShopper is made for a load test, and has no password.
	TestShopper UserKind = "test"
	// RehearsalShopper can buy only in a rehearsal, and goes with it.
	RehearsalShopper UserKind = "rehearsal"
)

// User is a shopper, a member of staff or an API token.
type User struct {
	ID ID `json:"id"`
	// Email is normalised. It is nil for a deleted account, for one that is not a human's, and perhaps for an external one.
	Email *string `json:"email"`
	// Name says what an API token is for. A deleted account that acted as staff keeps its email here, for the log.
	Name          string   `json:"name"`
	Role          Role     `json:"role"`
	Kind          UserKind `json:"kind"`
	Language      Language `json:"language"`
	EmailVerified bool     `json:"email_verified"`
	Blocked       bool     `json:"blocked"`
	TwoStep       bool     `json:"two_step"`
	CreatedAt     Time     `json:"created_at"`

	// Issuer and Subject identify an external account until it is deleted.
	Issuer  string  `json:"issuer,omitempty"`
	Subject *string `json:"subject,omitempty"`
	// AccountCreatedAt is when the merchant's site made an external account, or 0 if no token has said so.
	AccountCreatedAt Time `json:"account_created_at,omitempty"`
	// BarredSales were running when this account was made, and had orders of an erased account with its subject.
	BarredSales SaleSet `json:"-"`

	PasswordHash string `json:"-"`
	// TOTPSecret is sealed, and TOTPStep is the time step of the last code used.
	TOTPSecret   string `json:"-" gorm:"column:totp_secret"`
	TOTPStep     int64  `json:"-" gorm:"column:totp_step"`
	RecoverySalt string `json:"-"`
	// MakerID is who made an API token. It is the token's own id for the command line, and 0 if unknown.
	MakerID ID `json:"-"`
	// Mailbox is the MailboxKey of the email, which saving the user sets.
	Mailbox *string `json:"-"`
}

// SignInEmail is the email by which the user signs in and is invited. An external account has none: the same address
// may be a local account's.
func (u *User) SignInEmail() *string {
	if u.Kind == External {
		return nil
	}
	return u.Email
}

// IsErased reports whether the account has been deleted.
func (u *User) IsErased() bool {
	return u.Kind == Person && u.Email == nil || u.Kind == External && u.Subject == nil
}

// Label names the user to staff, also after the account is deleted.
func (u *User) Label() string {
	switch {
	case u.Email != nil:
		return *u.Email
	case u.Subject != nil:
		return *u.Subject
	case u.Kind == APIToken:
		return u.Name
	case !u.IsErased():
		return "Test shopper " + u.ID.String()
	case u.Name != "":
		return u.Name + " (deleted account)"
	}
	return "Deleted account " + u.ID.String()
}

// Token is an API token's user, with where it came from.
type Token struct {
	*User
	Maker Maker `json:"maker"`
}

// Maker is the person or token that made an API token. The API token ends when its maker's role does.
type Maker struct {
	// Kind is person, token, command_line or unknown. Only the first two have the other fields.
	Kind string `json:"kind"`
	ID   ID     `json:"id,omitempty"`
	// Name is a person's email or a token's name.
	Name string `json:"name,omitempty"`
}

// TokenHash is the SHA-256 of a session's token, which itself is never stored.
type TokenHash [32]byte

// Session is one sign-in.
type Session struct {
	ID        ID     `json:"id"`
	TokenHash []byte `json:"-"`
	UserID    ID     `json:"-"`
	Agent     string `json:"agent"`
	CreatedAt Time   `json:"created_at"`
	ExpiresAt Time   `json:"expires_at"`
	// Current marks the session of the one who is asking.
	Current bool `json:"current" gorm:"-"`
}

// Caller is what a request needs to know of its session. It is small, because
// a process keeps one for every shopper in the crowd.
type Caller struct {
	UserID    ID
	Role      Role
	ExpiresAt Time
	// SignedUpAt is when the account was made, here or at the merchant's site.
	SignedUpAt    Time
	EmailVerified bool
	// SharesMailbox marks a confirmed account whose mailbox counts for another shopper.
	SharesMailbox bool
	// PasswordOnly marks a person who has not turned on two-step sign-in.
	PasswordOnly bool
	// Rehearsing marks a rehearsal's shopper.
	Rehearsing bool
	// Test marks a shopper who was made for a load test.
	Test        bool
	BarredSales SaleSet
}
