package domain

import (
	"maps"
	"slices"
)

// Conflicts says of each field of an edit whether somebody else has changed it since the editor read it.
// It is an optimistic lock on single fields, so edits of different fields never stand in each other's way.
type Conflicts map[string]bool

// Conflict reports whether a stored value is not the expected one. There is no conflict if nothing is expected, or if
// the wanted value is there already, as it is when an edit is sent again.
func Conflict[T comparable](stored T, expected, wanted *T) bool {
	return expected != nil && *expected != stored && (wanted == nil || *wanted != stored)
}

// ListConflict is Conflict for a list.
func ListConflict[T comparable](stored, expected, wanted []T) bool {
	return expected != nil && !slices.Equal(expected, stored) && (wanted == nil || !slices.Equal(wanted, stored))
}

// Check refuses an edit that has any conflict.
func (c Conflicts) Check() error {
	fields := slices.DeleteFunc(slices.Sorted(maps.Keys(c)), func(field string) bool { return !c[field] })
	if len(fields) == 0 {
		return nil
	}
	return Refuse(InvalidState, "edit_conflict", "Somebody else has changed {fields} since you read it, so nothing was saved.", fields)
}

// Stated returns the price that a request gave, unchecked, or nil if it gave none.
func (p Price) Stated() *int64 {
	if p.Free && p.Price == nil {
		return new(int64)
	}
	return p.Price
}
