package domain

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// digitZeros are the zeros of the Arabic, Persian, Devanagari, Bengali and Thai digits.
const digitZeros = "٠۰०০๐"

// tidyPostcode writes a postcode as the country's pattern wants it, and reports whether it could.
func (f *AddressFormat) tidyPostcode(typed string) (tidy string, fits bool) {
	if f.postcode == nil {
		return typed, true
	}
	tidy = strings.Map(asciiDigit, strings.ToUpper(strings.Trim(norm.NFKC.String(typed), "〒 ")))
	if f.postcode.MatchString(tidy) {
		return tidy, true
	}
	// People put their country's letters before a postcode, or leave them out where they are part of it, as in Latvia.
	bare := strings.Map(dropSeparator, tidy)
	spellings := []string{bare}
	for _, prefix := range []string{f.PostcodePrefix, f.Country, f.Country[:1], "CP"} {
		spellings = append(spellings, strings.TrimPrefix(bare, prefix))
	}
	if strings.HasPrefix(f.PostcodeExample, f.Country) {
		spellings = append(spellings, f.Country+bare)
	}
	for _, spelling := range slices.Compact(spellings) {
		if spaced, found := f.separate(spelling); found {
			return spaced, true
		}
	}
	return typed, false
}

// separate puts a space or a dash where the pattern wants one.
func (f *AddressFormat) separate(bare string) (string, bool) {
	if f.postcode.MatchString(bare) {
		return bare, true
	}
	for at := range bare {
		for _, separator := range []string{"-", " "} {
			if spaced := bare[:at] + separator + bare[at:]; f.postcode.MatchString(spaced) {
				return spaced, true
			}
		}
	}
	return "", false
}

// dropSeparator also drops the long-vowel mark, which a Japanese keyboard gives for a dash.
func dropSeparator(r rune) rune {
	if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) || r == '.' || r == 'ー' {
		return -1
	}
	return r
}

func asciiDigit(r rune) rune {
	for _, zero := range digitZeros {
		if zero <= r && r <= zero+'9'-'0' {
			return r - zero + '0'
		}
	}
	return r
}
