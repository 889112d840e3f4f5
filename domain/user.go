package domain

import (
	"net/mail"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Role is what a user may do. Each role includes those before it.
type Role string

// The roles, weakest first.
const (
	Shopper  Role = "shopper"
	ReadOnly Role = "read_only"
	Manager  Role = "manager"
	Owner    Role = "owner"
)

func (r Role) rank() int { return slices.Index([]Role{Shopper, ReadOnly, Manager, Owner}, r) }

// Includes reports whether the role may do all that the other may.
func (r Role) Includes(other Role) bool { return r.rank() >= other.rank() }

// UserKind tells people from the other holders of a session.
type UserKind string

// The kinds of user.
const (
	Person UserKind = "person"
	// APIToken is a program with a role, a name and one lasting session.
	APIToken UserKind = "token"
	// TestShopper is made for a load test, and has no password.
	TestShopper UserKind = "test"
)

// User is a shopper, a member of staff or an API token.
type User struct {
	ID ID `json:"id"`
	// Email is normalised, and nil for a user that is not a person.
	Email        *string  `json:"email"`
	PasswordHash string   `json:"-"`
	Role         Role     `json:"role"`
	Kind         UserKind `json:"-"`
	CreatedAt    Time     `json:"created_at"`
}

// TokenHash is the SHA-256 of a session's token, which itself is never stored.
type TokenHash [32]byte

// Session is one sign-in.
type Session struct {
	TokenHash []byte
	UserID    ID
	CreatedAt Time
	ExpiresAt Time
}

// Caller is what a request needs to know of its session. It is small, because
// a process keeps one for every shopper in the crowd.
type Caller struct {
	UserID    ID
	Role      Role
	ExpiresAt Time
}

// maxEmailBytes is the longest address that SMTP carries.
const maxEmailBytes = 254

// NormalEmail returns the one spelling under which an address is stored and
// compared, or says why it is no address.
func NormalEmail(field, typed string) (string, error) {
	email := strings.ToLower(strings.TrimSpace(norm.NFKC.String(typed)))
	if err := CheckLine(field, &email, 1, maxEmailBytes); err != nil {
		return "", err
	}
	if parsed, err := mail.ParseAddress(email); err != nil || parsed.Address != email || len(email) > maxEmailBytes {
		return "", Invalid(field, "must be an address such as name@example.com")
	}
	return email, nil
}
