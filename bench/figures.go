package main

import (
	"fmt"
	"slices"
	"strings"
)

// gauge is a kind of figure. A figure prints as its gauge's name, its value and the unit.
type gauge struct {
	name, unit string
	decimals   int
}

// The table works these out for a case with a baseline.
var (
	rateRatio = gauge{unit: "×", decimals: 2}
	p99Ratio  = gauge{name: "p99", unit: "×", decimals: 3}
	timeRatio = gauge{name: "time", unit: "×", decimals: 2}
)

// elapsed is the result of a case that does one piece of work.
var elapsed = gauge{unit: "s", decimals: 1}

func (g gauge) of(value float64) figure     { return figure{g, value} }
func (g gauge) below(limit float64) bound   { return bound{gauge: g, limit: limit} }
func (g gauge) atLeast(limit float64) bound { return bound{gauge: g, limit: limit, floor: true} }

func (g gauge) phrase(amount string) string {
	return strings.TrimSpace(g.name + " " + amount + " " + g.unit)
}

type figure struct {
	gauge
	value float64
}

func (f figure) String() string { return f.phrase(fmt.Sprintf("%.*f", f.decimals, f.value)) }

type figures []figure

func (all figures) String() string { return list(all) }

func (all figures) find(g gauge) (value float64, found bool) {
	i := slices.IndexFunc(all, func(f figure) bool { return f.gauge == g })
	if i < 0 {
		return 0, false
	}
	return all[i].value, true
}

// bound is a limit on one figure.
type bound struct {
	gauge
	limit float64
	floor bool
}

func (b bound) String() string {
	if b.floor {
		return b.phrase(fmt.Sprintf("≥ %g", b.limit))
	}
	return b.phrase(fmt.Sprintf("< %g", b.limit))
}

// target is the bounds that a case must keep.
type target []bound

// metBy is false if a bound's figure was not reported.
func (t target) metBy(got figures) bool {
	for _, b := range t {
		if value, found := got.find(b.gauge); !found || b.floor != (value >= b.limit) {
			return false
		}
	}
	return true
}

func list[T fmt.Stringer](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = item.String()
	}
	return strings.Join(words, ", ")
}
