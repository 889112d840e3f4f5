package stripe

import (
	"slices"
	"strings"

	"github.com/bojanz/currency"
)

// Stripe counts every other currency in hundredths, also those such as ISK and
// UGX that have no minor unit.
const (
	inWholeUnits  = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF"
	inThousandths = "BHD JOD KWD OMR TND"
)

// scales returns how many of the shop's units, and of Stripe's, make a whole one.
func scales(code string) (ours, theirs int64) {
	digits, _ := currency.GetDigits(code)
	ours = 1
	for range digits {
		ours *= 10
	}
	switch {
	case slices.Contains(strings.Fields(inWholeUnits), code):
		return ours, 1
	case slices.Contains(strings.Fields(inThousandths), code):
		return ours, 1000
	}
	return ours, 100
}

// toStripe converts minor units, and reports whether Stripe can count them exactly.
func toStripe(amount int64, code string) (converted int64, exact bool) {
	ours, theirs := scales(code)
	return amount * theirs / ours, amount*theirs%ours == 0
}

func fromStripe(amount int64, code string) int64 {
	ours, theirs := scales(code)
	return amount * ours / theirs
}
