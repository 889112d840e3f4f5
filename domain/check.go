package domain

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Bounds on amounts. The largest price times the largest quantity stays exact
// in JavaScript.
const (
	MaxPrice    = 100_000_000_000
	MaxStock    = 1_000_000_000
	MaxQuantity = 10_000
	// MaxHoldSeconds is 30 days.
	MaxHoldSeconds = 30 * 24 * 3600
	// MaxKeyBytes bounds an Idempotency-Key.
	MaxKeyBytes = 128
)

// CheckRange refuses a number outside least..most.
func CheckRange(field string, value, least, most int64) error {
	if value < least || value > most {
		return Invalid(field, "out_of_range", "must be from {least} to {most}, not {given}", least, most, value)
	}
	return nil
}

// CheckOneOf refuses a value that is not among the allowed.
func CheckOneOf[T ~string](field string, value T, allowed ...T) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	names := make([]string, len(allowed))
	for i, name := range allowed {
		names[i] = string(name)
	}
	return Invalid(field, "not_one_of", "must be one of {allowed}", names)
}

// Price is an amount that staff give. Zero must come with Free, so that a mistake
// never gives the goods away.
type Price struct {
	Price *int64 `json:"price"`
	Free  bool   `json:"free"`
}

// Given reports whether the request gave a price, or said that it is free.
func (p Price) Given() bool { return p.Price != nil || p.Free }

// Amount returns the minor units. It names a faulty field with the prefix.
func (p Price) Amount(prefix string) (int64, error) {
	switch {
	case p.Free && p.Price != nil && *p.Price != 0:
		return 0, Invalid(prefix+"price", "free_with_price", "must be 0 when free is true")
	case p.Free:
		return 0, nil
	case p.Price == nil:
		return 0, Invalid(prefix+"price", "required", "is required")
	case *p.Price == 0:
		return 0, Invalid(prefix+"price", "zero_price", "is 0: send free: true as well if you mean to give this away")
	}
	return *p.Price, CheckRange(prefix+"price", *p.Price, 1, MaxPrice)
}

// CheckText trims the text in place and refuses it outside least..most characters. Text that looks empty
// becomes empty.
func CheckText(field string, text *string, least, most int) error {
	*text = strings.TrimSpace(*text)
	if looksEmpty(*text) {
		*text = ""
	}
	switch length := utf8.RuneCountInString(*text); {
	case length < least:
		return Invalid(field, "required", "is required")
	case length > most:
		return Invalid(field, "too_long", "must be at most {most} characters, not {given}", most, length)
	case strings.ContainsRune(*text, 0):
		return Invalid(field, "has_nul", "must not hold a NUL character")
	}
	return nil
}

// CheckLine is CheckText for text that must fit on one line.
func CheckLine(field string, text *string, least, most int) error {
	if strings.ContainsFunc(strings.TrimSpace(*text), unicode.IsControl) {
		return Invalid(field, "not_one_line", "must be one line, without control characters")
	}
	return CheckText(field, text, least, most)
}

// Patch overwrites a field when a request gave a value for it.
func Patch[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// TidyCode normalises a typed code, so that spaces, dashes, letter case and full-width characters do not matter.
func TidyCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(typed))
}
