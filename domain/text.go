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

// Plain returns a name, an address or the like as it looks: composed, trimmed, and without invisible characters.
// Those that shape the letter before them stay, such as the non-joiner in a Persian name.
func Plain(text string) string {
	var last rune
	return strings.TrimSpace(norm.NFC.String(strings.Map(func(r rune) rune {
		if isInvisible(r) && !shapes(r, last) {
			return -1
		}
		if !unicode.Is(unicode.Inherited, r) { // An accent belongs to the script of its letter.
			last = r
		}
		return r
	}, text)))
}

func isInvisible(r rune) bool {
	const blankBraille = '\u2800'
	return r > unicode.MaxASCII && !unicode.Is(unicode.Prepended_Concatenation_Mark, r) &&
		(r == blankBraille || unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector))
}

// shapes reports whether an invisible character can change the look of the one before it.
func shapes(r, before rune) bool {
	return unicode.In(r, unicode.Join_Control, unicode.Variation_Selector, unicode.Mongolian) &&
		before > unicode.MaxASCII && !unicode.In(before, unicode.White_Space, unicode.Latin, unicode.Greek, unicode.Cyrillic)
}

// looksEmpty reports whether a text would show nothing.
func looksEmpty(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsSpace(r) && !isInvisible(r) })
}
