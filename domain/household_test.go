package domain

import (
	"strings"
	"testing"
)

func TestSpellingsOfAHouseholdAgreeAndNeighboursDiffer(t *testing.T) {
	// Each row is one household. A spelling has the country, the postcode, the town and the two lines.
	households := [][]string{
		{"DE|10115|Berlin|Hauptstraße 12|", "deu|10 115|BERLIN|HAUPTSTR.12|", "DE|10115|Berlin|Haupt-Strasse Nr. 12|", "DE|10115|Berlin|Haupt Str|１２"},
		{"DE|10115|Berlin|Hauptstraße 12a|", "DE|10115|Berlin|Hauptstr. 12 A|"},
		{"DE|10115|Berlin|Hauptstraße 1|Wohnung 2", "DE|10115|Berlin|Hauptstr. 1/2|", "DE|10115|Berlin|Whg. 2|Hauptstr. 1"},
		{"DE|10115|Berlin|Hauptstraße 2|Wohnung 1"},
		{"DE|10115|Nachbardorf|Hauptstraße 12|"},
		{"AT|10115|Berlin|Hauptstraße 12|"},
		{"DE|80331|München|Müllerplatz 3|", "DE|80331|Muenchen|Mueller-Pl. 3|"},
		{"US|10001|New York|12 North Main Street|Apartment 4B", "US|10001-1234|NYC|12 N. Main St., #4-b|", "US|10001|New York|Apt 4B|12 N MainStreet"},
		{"US|10001|New York|12 North Main Street|Apartment 4C"},
		{"US|10001|New York|12 South Main Street|Apartment 4B"},
		{"US|10001|New York|12 North Main Street|"},
		{"GB|SW1A 1AA|London|1 St John's Avenue|", "GB|sw1a1aa|Westminster|1 Saint Johns Ave|"},
		{"CN|100000|北京|朝阳路1号2单元301|", "CN|100000|北京|朝阳路 1 号|2单元 301"},
		{"CN|100000|北京|朝阳路1号2单元302|"},
	}
	rows := map[Household]int{}
	for row, spellings := range households {
		for i, spelling := range spellings {
			parts := strings.Split(spelling, "|")
			address := Address{Name: spelling, Country: parts[0], Postcode: parts[1], City: parts[2], Line1: parts[3], Line2: parts[4]}
			first, isKnown := rows[address.Household(1)]
			if isKnown != (i > 0) || isKnown && first != row {
				t.Errorf("%q: known is %t, as %q", spelling, isKnown, households[first][0])
			}
			rows[address.Household(1)] = row
		}
	}
}
