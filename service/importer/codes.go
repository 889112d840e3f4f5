package importer

import (
	"regexp"
	"strconv"
	"strings"

	"seckill/domain"
)

var numeral = regexp.MustCompile(`^\d+(?:\.\d+)?$`)

// codes sets a file's handles, or its SKUs, beside the shop's, to find those that a spreadsheet has ruined.
type codes struct {
	inFile, inShop map[string]bool
	// originals holds the shop's codes by what a spreadsheet would make of them.
	originals map[string]string
}

func newCodes() codes { return codes{map[string]bool{}, map[string]bool{}, map[string]string{}} }

// meet notes one of the shop's codes, and reports whether the file has it.
func (c codes) meet(code string) bool {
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

// check passes whatever the shop already has, so that its export always imports again.
func (c codes) check(what, code string) error {
	if c.inShop[code] {
		return nil
	}
	if original, found := c.originals[code]; found {
		return domain.Invalid(what, "code_shortened", "{given:q} is the shop's {original:q}, whose zeros or last digits a spreadsheet has dropped. "+domain.KeepAsText, code, original)
	}
	return domain.CheckNotExponent(what, code)
}
