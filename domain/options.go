package domain

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Bounds on a variant's options.
const (
	MaxOptions          = 3
	maxOptionNameLength = 100
)

// Option is one of the things by which a product's variants differ, such as a colour.
type Option struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Options are a variant's options. A plain variant has none.
type Options []Option

// Label is the name that a variant gets from its options, such as "Red / M".
func (o Options) Label() string {
	values := make([]string, len(o))
	for i, option := range o {
		values[i] = option.Value
	}
	return strings.Join(values, " / ")
}

// Names lists the options' names.
func (o Options) Names() (names []string) {
	for _, option := range o {
		names = append(names, option.Name)
	}
	return names
}

// Check tidies the options in place, and refuses those that no variant may have.
func (o Options) Check(field string) error {
	if len(o) > MaxOptions {
		return Invalid(field, "list_too_long", "must list at most {most}", MaxOptions)
	}
	for i := range o {
		place := fmt.Sprintf("%s[%d].", field, i)
		if err := CheckLine(place+"name", &o[i].Name, 1, maxOptionNameLength); err != nil {
			return err
		}
		if err := CheckLine(place+"value", &o[i].Value, 1, MaxTitleLength); err != nil {
			return err
		}
		if slices.ContainsFunc(o[:i], func(earlier Option) bool { return strings.EqualFold(earlier.Name, o[i].Name) }) {
			return Invalid(place+"name", "option_named_twice", "{name:q} is the name of another option", o[i].Name)
		}
	}
	return nil
}

// Combinations gathers the options of a product's variants that are not archived. Shoppers choose by them, so all
// must have the same names, and no two the same values. Plain variants may stand beside them.
type Combinations struct {
	names []string
	seen  map[string]bool
}

// Add refuses options that do not go with those added before.
func (c *Combinations) Add(field string, options Options) error {
	if len(options) == 0 {
		return nil
	}
	if c.seen == nil {
		c.names, c.seen = options.Names(), map[string]bool{}
	}
	if !slices.Equal(c.names, options.Names()) {
		return Invalid(field, "option_names_differ", "must be named as those of the product's other variants: {names}", c.names)
	}
	if c.seen[options.Stored()] {
		return Invalid(field, "options_repeated", "are those of another variant, {values:q}", options.Label())
	}
	c.seen[options.Stored()] = true
	return nil
}

// Stored is the form that the database holds: names and values in turn, between tabs, which none of them can contain.
func (o Options) Stored() string {
	var parts []string
	for _, option := range o {
		parts = append(parts, option.Name, option.Value)
	}
	return strings.Join(parts, "\t")
}

// Value implements driver.Valuer.
func (o Options) Value() (driver.Value, error) { return o.Stored(), nil }

// Scan implements sql.Scanner.
func (o *Options) Scan(stored any) error {
	*o = nil
	for parts := strings.Split(fmt.Sprintf("%s", stored), "\t"); len(parts) >= 2; parts = parts[2:] {
		*o = append(*o, Option{parts[0], parts[1]})
	}
	return nil
}

// MarshalJSON writes no options as [].
func (o Options) MarshalJSON() ([]byte, error) { return json.Marshal(append([]Option{}, o...)) }
