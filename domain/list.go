package domain

import "strconv"

// The sizes of a page of a list.
const (
	DefaultPageLimit = 100
	MaxPageLimit     = 500
)

// Page asks for part of a list: the rows that follow a cursor.
type Page struct {
	After int64
	Limit int
}

// Peek asks for one row more, by which NewList tells that the list goes on.
func (p Page) Peek() Page { return Page{p.After, p.Limit + 1} }

// List is one page of a list as clients see it.
type List[T any] struct {
	Data []T     `json:"data"`
	Next *string `json:"next"`
}

// NewList cuts the rows that page.Peek found down to the page.
func NewList[T any](rows []T, page Page, cursor func(T) int64) List[T] {
	if len(rows) <= page.Limit {
		return List[T]{Data: rows}
	}
	return List[T]{Data: rows[:page.Limit], Next: new(strconv.FormatInt(cursor(rows[page.Limit-1]), 10))}
}
