package handler

import (
	"maps"
	"net/url"
	"slices"
	"unicode/utf8"

	"seckill/domain"
)

// Query holds the names that a route takes in its query.
type Query struct {
	Names []string
	// Booleans are those of the names whose value must be true or false.
	Booleans []string
}

// check refuses a query that a handler would misread or overlook.
func (q Query) check(raw string) error {
	sent, err := url.ParseQuery(raw)
	if err != nil {
		return domain.Refuse(domain.InvalidRequest, "query_unreadable", "The query cannot be read: {cause}.", err)
	}
	for _, name := range slices.Sorted(maps.Keys(sent)) {
		values := slices.Compact(sent[name])
		switch {
		case !slices.Contains(q.Names, name) && len(q.Names) == 0:
			return domain.Invalid(name, "query_not_taken", "is not a query name of this request, which takes none")
		case !slices.Contains(q.Names, name):
			return domain.Invalid(name, "unknown_query_name", "is not a query name of this request, which takes {allowed}", q.Names)
		case len(values) > 1:
			return domain.Invalid(name, "two_values", "is ambiguous: it is given as both {first:q} and {second:q}", values[0], values[1])
		case !utf8.ValidString(values[0]):
			return domain.Invalid(name, "not_utf8", "must be in UTF-8")
		case slices.Contains(q.Booleans, name) && values[0] != "true" && values[0] != "false":
			return domain.Invalid(name, "not_boolean", "must be true or false, not {given:q}", values[0])
		}
	}
	return nil
}
