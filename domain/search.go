package domain

import "strings"

// SearchTerms splits what staff have typed into terms, each of which must begin one of an
// order's SearchWords. An email stays whole, so that it finds no other mailbox's orders.
func SearchTerms(typed string) (terms []string) {
	for chunk := range strings.FieldsSeq(Fold(typed)) {
		if strings.Index(chunk, "@") > 0 {
			terms = append(terms, chunk)
		} else {
			terms = append(terms, Words(chunk)...)
		}
	}
	return terms
}

// SearchWords returns the words by which an order's address is found.
func (a Address) SearchWords() []string {
	words := Words(strings.Join([]string{a.Name, a.Line1, a.Line2, a.District, a.Email}, " "))
	words = append(words, strings.Fields(Fold(a.Email))...)
	return append(append(words, codeWords(a.Postcode)...), codeWords(a.Phone)...)
}

// SearchWords returns the words by which an order's parcel is found.
func (s Shipment) SearchWords() []string { return codeWords(s.TrackingNumber) }

// codeWords also gives a number from each of its groups on without the spaces, as people
// group its digits in their own ways and leave out a country's prefix.
func codeWords(code string) []string {
	const mostGroups = 8
	groups := Words(code)
	for i := range min(len(groups), mostGroups) {
		groups[i] = strings.Join(groups[i:], "")
	}
	return groups
}
