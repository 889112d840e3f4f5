package importer

import (
	"regexp"
	"strconv"
	"strings"

	"seckill/domain"
)

var numeral = regexp.MustCompile(`^\d+(?:\.\d+)?$`)

// identifiers compares a file's handles, or its SKUs, with the shop's. It finds those that a spreadsheet has
// damaged by treating them as numbers, such as 007 turned into 7.
type identifiers struct {
	inFile, inShop map[string]bool
	// originals holds the shop's codes by what a spreadsheet would make of them.
	originals map[string]string
}

func newIdentifiers() identifiers {
	return identifiers{map[string]bool{}, map[string]bool{}, map[string]string{}}
}

// addStored records one of the shop's codes, and reports whether the file has it.
func (c identifiers) addStored(code string) bool {
	if c.inFile[code] {
		c.inShop[code] = true
		return true
	}
	for _, form := range asNumbers(code) {
		if c.inFile[form] {
			c.originals[form] = code
		}
	}
	return false
}

// asNumbers returns the ways in which spreadsheets write a code back that they took for a number.
// Some cut a long one off, and others round it.
func asNumbers(code string) []string {
	if !numeral.MatchString(code) {
		return nil
	}
	if whole := strings.TrimLeft(code, "0"); len(whole) > numberDigits && !strings.Contains(whole, ".") {
		head, _ := strconv.ParseInt(whole[:numberDigits], 10, 64) // It is all digits.
		zeros := strings.Repeat("0", len(whole)-numberDigits)
		return []string{whole, whole[:numberDigits] + zeros, strconv.FormatInt(head+1, 10) + zeros}
	}
	number, _ := strconv.ParseFloat(code, 64) // It is a numeral.
	text := strconv.FormatFloat(number, 'f', -1, 64)
	return []string{text, strings.Replace(text, ".", ",", 1)}
}

// check refuses a code that looks damaged. It accepts any that the shop has already, so that its own export always
// imports again.
func (c identifiers) check(what, code string) error {
	if c.inShop[code] {
		return nil
	}
	if original, found := c.originals[code]; found {
		return domain.Invalid(what, "code_shortened",
			"{given:q} is the shop's {original:q}, whose zeros or last digits a spreadsheet has dropped. "+domain.KeepAsText, code, original)
	}
	return domain.CheckNotExponent(what, code)
}
