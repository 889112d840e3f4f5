package stripe

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/bojanz/currency"
)

// Stripe counts every other currency in hundredths, also ISK, which has no minor unit.
const (
	inWholeUnits  = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF"
	inThousandths = "BHD JOD KWD OMR TND"
)

// minimums maps Stripe's minimum charge, in its units, to the currencies that have it. For any other currency the
// minimum depends on the day's exchange rate, so only Stripe can tell.
var minimums = map[int64]string{
	30: "GBP", 50: "ARS AUD BRL CAD CHF COP EUR IDR ILS INR JPY KRW NZD PHP RUB SGD USD ZAR", 200: "AED MYR PLN RON",
	250: "DKK", 300: "NOK SEK", 400: "HKD", 1000: "MXN THB", 1500: "CZK", 17500: "HUF",
}

// A charge has at most eight digits, in Stripe's units, except in these currencies.
var maximums = map[string]int64{"INR": 1e9 - 1, "COP": 1e10 - 1, "IDR": 1e12 - 1}

// CheckCurrency refuses a currency whose unit at Stripe is not certain.
func CheckCurrency(code string) error {
	if code == "UGX" {
		return errors.New("cannot be used in a shop that sells in UGX: " +
			"Stripe documents two units for it, and the wrong one would charge 100 times the price")
	}
	return nil
}

func minimum(code string) int64 {
	for least, codes := range minimums {
		if slices.Contains(strings.Fields(codes), code) {
			return fromStripe(least, code)
		}
	}
	return 0
}

func maximum(code string) int64 { return fromStripe(cmp.Or(maximums[code], 1e8-1), code) }

// step is the least amount that Stripe can count, in the shop's units. Thousandths must end in 0.
func step(code string) int64 {
	ours, theirs := scales(code)
	return max(1, ours/min(theirs, 100))
}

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
	return amount * theirs / ours, amount%step(code) == 0
}

func fromStripe(amount int64, code string) int64 {
	ours, theirs := scales(code)
	return amount * ours / theirs
}
