package domain

import (
	"slices"
	"strings"
)

// AssertionID is a hash of a token's issuer and jti.
type AssertionID [16]byte

// Assertion is what a verified token from the merchant's own site says about a shopper.
type Assertion struct {
	ID              AssertionID
	Issuer, Subject string
	ExpiresAt       Time
	// Email is nil if the token does not mention one, and empty if it says that there is none.
	Email         *string
	EmailVerified bool
	// AccountCreatedAt is 0 if the token does not give the account's age.
	AccountCreatedAt Time
	Language         Language
}

// Update copies to an external account what the token mentions, and reports whether that has changed it.
func (a *Assertion) Update(user *User) (changed bool) {
	if a.AccountCreatedAt != 0 && a.AccountCreatedAt != user.AccountCreatedAt {
		user.AccountCreatedAt, changed = a.AccountCreatedAt, true
	}
	stored := ""
	if user.Email != nil {
		stored = *user.Email
	}
	if a.Email == nil || *a.Email == stored && a.EmailVerified == user.EmailVerified {
		return changed
	}
	user.Email, user.EmailVerified = a.Email, a.EmailVerified
	if *a.Email == "" {
		user.Email = nil
	}
	return true
}

// SaleSet is a few sales, as their ids with a space before each. It is text so that it fits one column and a cached session.
type SaleSet string

// With returns the set with one more sale.
func (s SaleSet) With(sale ID) SaleSet { return s + " " + SaleSet(sale.String()) }

// Has reports whether a sale is in the set.
func (s SaleSet) Has(sale ID) bool {
	return s != "" && slices.Contains(strings.Fields(string(s)), sale.String())
}
