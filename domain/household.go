package domain

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Household is a hash that all spellings of one address share within one sale.
type Household int64

// MaxGroupOrders is how many of a group's orders staff see, and cancel, at once.
const MaxGroupOrders = 200

const (
	// In these countries a postcode settles the town, so the town's spelling is ignored.
	postcodeNamesTown = "CA GB NL US"
	china             = "CN"
	zipLength         = 5
	// flatWords only announce the number of a flat or a house, so they are dropped.
	flatWords = " apartment appartement apt app flat unit suite ste wohnung whg number nummer no nr "
	// streetWords pairs long forms with short ones. They are replaced in text without spaces, since German joins them
	// to the street's name.
	streetWords = "street st strasse st saint st sankt st avenue av ave av road rd boulevard blvd drive dr lane ln " +
		"court ct place pl platz pl square sq terrace ter crescent cres highway hwy parkway pkwy chaussee ch " +
		"north n south s east e west w floor fl building bldg obergeschoss og erdgeschoss eg"
)

var (
	abbreviations = strings.NewReplacer(strings.Fields(streetWords)...)
	umlauts       = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue")
)

// CountsForHousehold reports whether an order of this status uses up its household's chance.
func (s OrderStatus) CountsForHousehold() bool {
	return s == OrderHeld || s == OrderPaid || s == OrderShipped
}

// Household ignores the recipient, letter case, accents, spacing, punctuation and common abbreviations.
// Every number counts, so two flats in one house differ.
func (a *Address) Household(sale ID) Household {
	country, _ := NormalCountry("country", a.Country) // An address without a country is refused before it is stored.
	parts := append([]string{sale.String(), country}, a.door(country)...)
	sum := sha256.Sum256([]byte(strings.Join(parts, "\n")))
	return Household(binary.BigEndian.Uint64(sum[:]) >> 1) //nolint:gosec // The shift has cleared the sign bit.
}

// door returns what tells an address from the others in its country.
func (a *Address) door(country string) []string {
	format, street := AddressFormatOf(country), streetOf(a.Line1+" "+a.Line2)
	if country == china {
		// The postcode is optional there, and people write the district in its own field, the city's or the street's.
		region, city := format.regionKey(Fold(Plain(a.Region))), Fold(Plain(a.City))
		if format.regionKey(city) == region {
			city = ""
		}
		return []string{squeeze(append(addressWords(region+" "+placeKey(city)+" "+a.District), street...))}
	}
	tidy, _ := format.tidyPostcode(Plain(a.Postcode)) // The household must be the same before Check and after it.
	postcode, town := strings.Join(addressWords(tidy), ""), a.City
	if country == "US" {
		postcode = postcode[:min(len(postcode), zipLength)]
	}
	if postcode == "" {
		town += " " + a.Region + " " + a.District
	} else if slices.Contains(strings.Fields(postcodeNamesTown), country) {
		town = ""
	}
	return []string{postcode, squeeze(addressWords(town)), squeeze(street)}
}

// addressWords returns a text's runs of letters and of digits, folded and without Latin accents.
func addressWords(text string) []string {
	folded := strings.ToLower(text) // That is all that ASCII needs, and grouping reads a whole sale's addresses.
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		folded = norm.NFD.String(umlauts.Replace(Fold(Plain(text))))
	}
	var spaced strings.Builder
	wasDigit := false
	for _, r := range folded {
		if r >= '\u0300' && r <= '\u036f' {
			continue
		}
		if unicode.IsDigit(r) != wasDigit {
			spaced.WriteByte(' ')
		}
		wasDigit = unicode.IsDigit(r)
		spaced.WriteRune(r)
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
}

// streetOf returns the words of a street and flat. A flat that is named first moves to the end.
func streetOf(lines string) []string {
	isFlatWord := func(word string) bool { return strings.Contains(flatWords, " "+word+" ") }
	words := addressWords(lines)
	if len(words) > 2 && isFlatWord(words[0]) && !slices.Contains([]string{"no", "nr", "number", "nummer"}, words[0]) {
		end := 2
		if len(words[end]) == 1 && unicode.IsLetter(rune(words[end][0])) { // As in "Flat 4 B".
			end++
		}
		words = slices.Concat(words[end:], words[:end])
	}
	words = slices.DeleteFunc(words, isFlatWord)
	for i, word := range words {
		if strings.HasSuffix(word, "str") {
			words[i] = strings.TrimSuffix(word, "r")
		}
	}
	return words
}

// squeeze joins words and abbreviates them. Two numbers stay apart, so that flat 2 of house 1 is not house 12.
func squeeze(words []string) string {
	var joined strings.Builder
	wasNumber := false
	for _, word := range words {
		isNumber := strings.IndexFunc(word, unicode.IsDigit) == 0
		if isNumber && wasNumber {
			joined.WriteByte('/')
		}
		joined.WriteString(word)
		wasNumber = isNumber
	}
	return abbreviations.Replace(joined.String())
}

// leastPhoneDigits keeps fillers such as "0" or "n/a" from counting as a shared phone.
const leastPhoneDigits = 6

// PhoneDigits returns a phone's digits without leading zeros, or "" if it has too few to be a number.
func PhoneDigits(phone string) string {
	digits := strings.TrimLeft(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, strings.ReplaceAll(norm.NFKC.String(phone), "(0)", "")), "0")
	if len(digits) < leastPhoneDigits {
		return ""
	}
	return digits
}

// LocalPhone drops a country's prefix from a phone's digits, if what remains is one of the known numbers.
func LocalPhone(digits string, known map[string]bool) string {
	const longestPrefix = 3
	for prefix := min(longestPrefix, len(digits)); prefix > 0; prefix-- {
		if local := strings.TrimLeft(digits[prefix:], "0"); local != "" && known[local] {
			return local
		}
	}
	return digits
}
