package importer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"seckill/domain"
)

func etsyFormat() *format {
	etsy := &format{"etsy", map[string]field{
		"title": title, "description": description, "price": price, "quantity": stock, "sku": sku, "image1": pictures,
	}, []field{title, price, stock, option(1)}, (*reader).etsyRow, "variation%dname", "variation%dvalues"}
	for n := 1; n <= maxOptions; n++ {
		etsy.columns[fmt.Sprintf(etsy.optionValues, n)] = option(n)
	}
	for n := 2; n <= domain.MaxPictures; n++ {
		etsy.columns[fmt.Sprint("image", n)] = morePicture
	}
	return etsy
}

// etsyRow reads a listing, which is a whole product. Its variants are all the combinations of its lists of variations.
func (r *reader) etsyRow() {
	lists, count := r.variationLists()
	if count > domain.MaxVariants {
		r.faults.add(r.column(option(1)), domain.TooManyVariants(), r.number)
		return
	}
	if r.expanded.isTooLarge() {
		return
	}
	p := r.product(strconv.Itoa(r.number), r.cell(handle))
	r.describe(p, r.cell(title), r.cell(description), r.pictureCells())
	combinations := combine(lists)
	skus := r.listedSKUs(lists, combinations)
	priceText, stocks := clip(r.cell(price), maxNumberLength), shares(clip(r.cell(stock), maxNumberLength), count)
	names := r.variationNames()
	for i, values := range combinations {
		v := &variant{row: r.number, sku: skus[i], name: strings.Join(values, " / "), priceText: priceText, stockText: stocks[i]}
		if len(names) == len(values) && len(names) <= domain.MaxOptions {
			for n, name := range names {
				v.options = append(v.options, domain.Option{Name: name, Value: values[n]})
			}
		}
		p.variants = append(p.variants, v)
		r.expanded.variants++
		r.expanded.bytes += len(v.name)
	}
	if count > 1 {
		r.Warnings.add(r.column(stock),
			domain.NoteCause("etsy_shares", "Etsy gives one price and one quantity for a listing. Each variant gets that price and an equal share of the quantity: check both."), r.number)
	}
}

// expansion counts what a file's lists have been expanded to. It has the bounds of a file with a row for each variant.
type expansion struct{ variants, bytes int }

func (e expansion) isTooLarge() bool { return e.variants > maxRows || e.bytes > maxTextBytes }

// variationLists returns the row's lists of values, and how many combinations they have, or some number past the limit.
func (r *reader) variationLists() (lists [][]string, count int) {
	count = 1
	for _, f := range r.options {
		if values := listed(r.cell(f), domain.MaxTitleLength); len(values) > 0 {
			lists, count = append(lists, values), min(count*len(values), domain.MaxVariants+1)
		}
	}
	return lists, count
}

// variationNames returns the names of the row's lists, if it gives them.
func (r *reader) variationNames() (names []string) {
	for _, c := range r.named {
		if name := r.optionName(c); name != "" && r.cellAt(c.value) != "" {
			names = append(names, name)
		}
	}
	return names
}

// listed splits a cell at its commas. A value of over so many characters is shortened, but stays too long.
func listed(cell string, length int) (values []string) {
	for value := range strings.SplitSeq(oneLine(cell), ",") {
		if value = strings.TrimSpace(value); value != "" && len(values) <= domain.MaxVariants {
			values = append(values, fmt.Sprintf("%.*s", 2*length, value))
		}
	}
	return values
}

func combine(lists [][]string) [][]string {
	combinations := [][]string{nil}
	for _, values := range lists {
		var longer [][]string
		for _, start := range combinations {
			for _, value := range values {
				longer = append(longer, append(slices.Clip(start), value))
			}
		}
		combinations = longer
	}
	return combinations
}

// shares divides a quantity as equally as it can. One that is no plain number goes whole to the first share.
func shares(quantity string, count int) []string {
	texts := slices.Repeat([]string{"0"}, count)
	total, err := strconv.Atoi(quantity)
	if err != nil || total < 0 {
		texts[0] = quantity
		return texts
	}
	for i := range texts {
		share := total / count
		if i < total%count {
			share++
		}
		texts[i] = strconv.Itoa(share)
	}
	return texts
}

// listedSKUs returns a SKU, or none, for each combination. Etsy does not list SKUs in the order of the variations, and
// a wrong one would have the wrong goods shipped. So several are taken only if their own words tell them all apart.
func (r *reader) listedSKUs(lists, combinations [][]string) []string {
	skus, given := make([]string, len(combinations)), listed(r.cell(sku), domain.MaxSKULength)
	if len(given) <= 1 {
		if copy(skus, given) == 1 && len(skus) > 1 {
			r.Warnings.add(r.column(sku),
				domain.NoteCause("etsy_one_sku", "The listing has one SKU for all its variants. Only the first variant gets it."), r.number)
		}
		return skus
	}
	spelt := make([]string, len(given))
	for i, code := range given {
		spelt[i] = spacedWords(code)
	}
	for i, values := range combinations {
		found := soleMatch(spelt, lists, values)
		if len(given) != len(skus) || found < 0 || slices.Contains(skus, given[found]) {
			r.Warnings.add(r.column(sku),
				domain.NoteCause("etsy_skus_unmatched", "Etsy does not say which SKU is which variant's, so these are left out. Add them in the console."), r.number)
			return make([]string, len(combinations))
		}
		skus[i] = given[found]
	}
	return skus
}

// soleMatch returns the index of the only SKU that has the words of all the values that vary, or -1.
func soleMatch(spelt []string, lists [][]string, values []string) int {
	var wanted []string
	for i, value := range values {
		if len(lists[i]) > 1 {
			wanted = append(wanted, spacedWords(value))
		}
	}
	matches := func(code string) bool {
		return !slices.ContainsFunc(wanted, func(words string) bool { return !strings.Contains(code, words) })
	}
	found := slices.IndexFunc(spelt, matches)
	if found < 0 || slices.ContainsFunc(spelt[found+1:], matches) {
		return -1
	}
	return found
}

// spacedWords gives a text's words in lower case, with one space around each.
func spacedWords(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(words, " ") + " "
}
