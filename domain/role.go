package domain

import "slices"

// Role is what a user may do.
type Role string

// The ladder of roles, weakest first. Each includes those before it.
const (
	Shopper  Role = "shopper"
	ReadOnly Role = "read_only"
	Manager  Role = "manager"
	Owner    Role = "owner"
)

// CheckoutRole is for the API token of a merchant's own checkout. It stands outside the ladder, so it includes no
// other role, and reaches only the routes that name it.
const CheckoutRole Role = "checkout"

func (r Role) rank() int { return slices.Index([]Role{Shopper, ReadOnly, Manager, Owner}, r) }

// Includes reports whether the role may do all that a role of the ladder may.
func (r Role) Includes(other Role) bool { return r.rank() >= other.rank() }

// StaffRoles lists the roles with which a person reaches the admin routes.
func StaffRoles() []Role { return []Role{ReadOnly, Manager, Owner} }

// TokenRoles lists the roles that an API token can have.
func TokenRoles() []Role { return append(StaffRoles(), CheckoutRole) }
