package importer

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/bojanz/currency"
	"golang.org/x/text/unicode/norm"

	"seckill/domain"
)

// numbers reads amounts as people write them: 1299.5, 1,299.50, 1.299,50 or 1 299,50.
type numbers struct {
	// mark is the file's decimal mark, or 0 if its prices show neither a point nor a comma for certain, or both.
	mark           byte
	shape, grouped *regexp.Regexp
}

func newNumbers() numbers {
	return numbers{
		shape:   regexp.MustCompile(`^[.,]?[0-9][0-9.,]*$`),
		grouped: regexp.MustCompile(`^[1-9][0-9]{0,2}(?:(?:,[0-9]{2,3})*,[0-9]{3}|(?:\.[0-9]{3})+)$`),
	}
}

// readNumbers parses prices and stock in two passes. The first infers the file's decimal mark from the prices that
// show it beyond doubt, so that the second can read an ambiguous one such as 1,299.
func (r *reader) readNumbers(shop domain.Shop) {
	n := newNumbers()
	decimalMarks := map[byte]bool{'.': r.separator() == 0} // A workbook stores its numbers with a point.
	symbol, _ := currency.GetSymbol(shop.Currency, currency.NewLocale("en"))
	bare := strings.NewReplacer(shop.Currency, "", symbol, "", strings.TrimLeftFunc(symbol, unicode.IsUpper), "")
	for _, p := range r.products {
		for _, v := range p.variants {
			v.priceText = clip(digitsOnly(bare.Replace(v.priceText)), maxNumberLength)
			decimalMarks[n.decimalMarkOf(v.priceText)] = true
		}
	}
	switch {
	case decimalMarks[','] && !decimalMarks['.']:
		n.mark = ','
	case !decimalMarks[','] && (decimalMarks['.'] || r.separator() == ','):
		n.mark = '.'
	}
	for _, p := range r.products {
		for _, v := range p.variants {
			r.readPrice(n, v, shop.CurrencyDigits)
			r.readStock(n, v)
		}
	}
}

func (r *reader) readPrice(n numbers, v *variant, digits int) {
	var err error
	v.price, err = n.read("The price", v.priceText, digits, domain.MaxPrice)
	if err == nil && v.price == 0 {
		r.Warnings.add(r.column(price), domain.NoteCause("price_is_zero", "The price is 0."), v.row)
	}
	r.faultVariant(v, price, err)
}

func (r *reader) readStock(n numbers, v *variant) {
	text, negative := strings.CutPrefix(strings.Replace(digitsOnly(v.stockText), "−", "-", 1), "-")
	// WooCommerce writes "parent" for stock that variations share.
	if v.stockText == "" || v.stockText == "parent" {
		r.Warnings.add(r.column(stock), r.whyNoStock(), v.row)
		return
	}
	var err error
	v.stock, err = n.read("The stock", text, 0, domain.MaxStock)
	if err == nil && negative {
		v.stock = 0
		r.Warnings.add(r.column(stock), domain.NoteCause("stock_negative", "The stock is negative, and is taken as 0."), v.row)
	}
	r.faultVariant(v, stock, err)
}

func (r *reader) whyNoStock() error {
	const noColumn = "No column gives the stock, so it is taken as 0, and importing again will not change it."
	switch {
	case r.has(stock):
		return domain.NoteCause("stock_blank", "The stock is blank, and is taken as 0.")
	case r.format.name == "shopify":
		return domain.NoteCause("no_shopify_stock_column",
			noColumn+" Shopify leaves it out for a shop with several locations: add a column named Variant Inventory Qty.")
	}
	return domain.NoteCause("no_stock_column", noColumn)
}

// digitsOnly drops the spaces and apostrophes that group thousands, and narrows full-width digits.
func digitsOnly(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '\'' || r == '’' {
			return -1
		}
		return r
	}, norm.NFKC.String(text))
}

// decimalMarkOf returns the decimal mark that a number shows beyond doubt, or 0.
func (n numbers) decimalMarkOf(text string) byte {
	last := strings.LastIndexAny(text, ".,")
	switch {
	case last < 0 || !n.shape.MatchString(text):
		return 0
	case !n.grouped.MatchString(text):
		return text[last]
	case strings.Count(text, text[last:last+1]) > 1:
		return '.' + ',' - text[last] // A repeated separator groups thousands, so the decimal mark is the other one.
	}
	return 0
}

// read parses a number with at most so many decimal digits, and returns it in minor units: with two digits, 12.5
// gives 1250.
func (n numbers) read(what, text string, digits int, most int64) (int64, error) {
	if text == "" {
		return 0, domain.Invalid(what, "number_missing", "is missing")
	}
	if domain.CheckNotExponent(what, text) != nil {
		return 0, domain.Invalid(what, "number_in_exponent_form",
			"{given:.40q} is in exponent form, and may have been rounded: write it in full", text)
	}
	mark := n.decimalMarkOf(text)
	if mark == 0 {
		mark = n.mark
	}
	if mark == 0 && n.grouped.MatchString(text) {
		return 0, domain.Invalid(what, "number_ambiguous",
			"{given:.40q} could have thousands or decimals: write it without a thousands separator", text)
	}
	whole, fraction, _ := strings.Cut(text, string(mark))
	if !n.shape.MatchString(text) || strings.ContainsAny(fraction, ".,") || strings.ContainsAny(whole, ".,") && !n.grouped.MatchString(whole) {
		return 0, domain.Invalid(what, "not_a_number", "{given:.40q} is not a number of 0 or more", text)
	}
	fraction = strings.TrimRight(fraction, "0")
	if len(fraction) > digits {
		return 0, domain.Invalid(what, "too_many_decimals", "{given:.40q} may have at most {most} decimal places", text, digits)
	}
	whole = strings.ReplaceAll(strings.ReplaceAll(whole, ".", ""), ",", "")
	value, err := strconv.ParseInt("0"+whole+fraction+strings.Repeat("0", digits-len(fraction)), 10, 64)
	if err != nil || value > most {
		return 0, domain.Invalid(what, "number_too_large", "{given:.40q} is too large", text)
	}
	return value, nil
}
