package importer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// wooOrder is the order of the columns that begin every full export from WooCommerce. Those that the shop reads go
// by their fields' names.
const wooOrder = `id type sku gtin title published featured visibility summary description sale-from sale-to tax-status tax-class
	in-stock stock low-stock backorders sold-singly weight length width height reviews note sale-price price categories tags
	shipping-class pictures download-limit download-days parent grouped upsells cross-sells address button position`

var (
	// wooValues are what some of those columns hold in every language.
	wooValues = map[string]*regexp.Regexp{
		"type":        regexp.MustCompile(`^[a-z][a-z_, -]*$`),
		"visibility":  regexp.MustCompile(`^(visible|catalog|search|hidden)$`),
		"tax-status":  regexp.MustCompile(`^(taxable|shipping|none)$`),
		"in-stock":    regexp.MustCompile(`^(0|1|backorder)$`),
		"backorders":  regexp.MustCompile(`^(0|1|notify)$`),
		"sold-singly": regexp.MustCompile(`^[01]$`),
		"reviews":     regexp.MustCompile(`^[01]$`),
		"position":    regexp.MustCompile(`^'?-?\d+$`),
	}
	digits = regexp.MustCompile(`\d+`)
	// notAnAttribute matches the name of a download's column, or of a plug-in's.
	notAnAttribute = regexp.MustCompile(`URL|\bID\b|[:：_]`)
)

// translatedWooHeader knows WooCommerce's export in any language. Its header is translated, but its values and the
// order of its columns are not.
func translatedWooHeader(top row, below []row) (header, bool) {
	// Older releases lack one or both of these columns.
	for _, absent := range [][]string{nil, {"gtin"}, {"gtin", "low-stock"}} {
		order := slices.DeleteFunc(strings.Fields(wooOrder), func(name string) bool { return slices.Contains(absent, name) })
		fits := func(r row) bool { return r.fits(order) }
		// A title row leaves cells blank, and so does a product.
		if len(top.cells) < len(order) || slices.Contains(top.cells[:len(order)], "") || !slices.ContainsFunc(below, fits) {
			continue
		}
		h := header{format: wooFormat(), row: top.number, names: top.cells, columns: map[field]int{}}
		h.format.columns = nil // The names say nothing, even where one is spelled as in English.
		for i, name := range order {
			if slices.Contains(meanings, field(name)) {
				h.columns[field(name)] = i
			}
		}
		h.findAttributes(len(order), below)
		return h, true
	}
	return header{}, false
}

func (r row) fits(order []string) bool {
	for i, name := range order {
		if values := wooValues[name]; values != nil && !values.MatchString(r.cell(i)) {
			return false
		}
	}
	return true
}

// findAttributes finds each attribute's values. An attribute has four columns with its number in their names: a
// name, the values, and two that hold 0 or 1.
func (h *header) findAttributes(from int, below []row) {
	const width = 4
	for i := from; i+width <= len(h.names); i++ {
		number := digits.FindString(h.names[i])
		n, err := strconv.Atoi(number)
		if err != nil || n < 1 || n > maxOptions || h.has(option(n)) {
			continue
		}
		isStranger := func(name string) bool { return digits.FindString(name) != number || notAnAttribute.MatchString(name) }
		hasText := func(r row) bool { return len(r.cell(i+2)) > 1 || len(r.cell(i+3)) > 1 }
		if !slices.ContainsFunc(h.names[i:i+width], isStranger) && !slices.ContainsFunc(below, hasText) {
			h.columns[option(n)] = i + 1
			h.named = append(h.named, optionColumns{i, i + 1})
		}
	}
}
