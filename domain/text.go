package domain

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/runes"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which a search compares text. It ignores letter case,
// the width and composition of characters, and invisible ones.
func Fold(text string) string {
	visible := runes.Remove(runes.In(unicode.Cf)).String(text)
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(visible)))
}

// Words returns the runs of letters and digits in a text, folded.
func Words(text string) []string {
	return strings.FieldsFunc(Fold(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
}
