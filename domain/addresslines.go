package domain

import (
	"regexp"
	"strings"
	"unicode"
)

// layoutPart matches a field's name in braces, and the text before it.
var layoutPart = regexp.MustCompile(`([^{}]*)\{(\w+)\}`)

// Lines writes the name and the address in the country's order, without the country, the email and the phone.
// A part for which the country has no place comes last.
func (a *Address) Lines() (lines []string) {
	parts := map[string]string{
		"name": a.Name, "line1": a.Line1, "line2": a.Line2, "district": a.District, "city": a.City, "region": a.Region, "postcode": a.Postcode,
	}
	if a.Country == china && a.City == a.Region { // Beijing is a province and a city, and is written once.
		delete(parts, "city")
	}
	format := AddressFormatOf(a.Country)
	layout := format.Layout
	if format.LatinLayout != "" && isInLatin(a.Line1) {
		layout = format.LatinLayout
	}
	for _, name := range []string{"{district}", "{city}", "{region}", "{postcode}"} {
		if !strings.Contains(layout, name) {
			layout += "\n" + name
		}
	}
	for pattern := range strings.SplitSeq(layout, "\n") {
		if line := fillLine(pattern, parts); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// isInLatin reports whether a text has letters, and only Latin ones.
func isInLatin(text string) bool {
	isOtherLetter := func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }
	return strings.ContainsFunc(text, unicode.IsLetter) && !strings.ContainsFunc(text, isOtherLetter)
}

// fillLine leaves out an empty part together with the text before it.
func fillLine(pattern string, parts map[string]string) string {
	if !strings.Contains(pattern, "{") {
		return pattern
	}
	var line strings.Builder
	for i, match := range layoutPart.FindAllStringSubmatch(pattern, -1) {
		before, part := match[1], parts[match[2]]
		if part == "" {
			continue
		}
		if i == 0 || line.Len() > 0 {
			line.WriteString(before)
		}
		line.WriteString(part)
	}
	return strings.TrimSpace(line.String())
}
