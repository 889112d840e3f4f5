package importer

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"seckill/domain"
)

func wooFormat() *format {
	woo := &format{"woocommerce", map[string]field{
		"id": wooID, "type": wooType, "parent": wooParent, "name": title, "description": description, "shortdescription": wooSummary,
		"sku": sku, "regularprice": price, "stock": stock, "images": pictures,
	}, []field{wooType, title, price}, (*reader).wooRow, "attribute%dname", "attribute%dvalues"}
	for n := 1; n <= maxOptions; n++ {
		woo.columns[fmt.Sprintf(woo.optionValues, n)] = option(n)
	}
	return woo
}

// wooRow reads a product or a variation. Variations are attached to their parents once the whole file has been
// read.
func (r *reader) wooRow() {
	kinds := strings.Split(strings.ReplaceAll(strings.ToLower(cmp.Or(r.cell(wooType), "simple")), " ", ""), ",")
	isParent, isVariation := slices.Contains(kinds, "variable"), slices.Contains(kinds, "variation")
	switch {
	case !isParent && !isVariation && !slices.Contains(kinds, "simple"):
		reason := domain.NoteCause("woo_type_not_sold",
			"A product of the type {type:.40q} has no stock and price of its own to sell here.", r.cell(wooType))
		r.Skipped.add(r.column(wooType), reason, r.number)
	case !isParent && r.cell(price) == "":
		r.Skipped.add(r.column(price), domain.NoteCause("woo_no_price", "It has no price, so WooCommerce does not sell it either."), r.number)
	case isVariation && r.has(wooParent) && r.cell(wooParent) == "":
		r.Skipped.add(r.column(wooParent),
			domain.NoteCause("woo_no_parent", "This variation has no parent, so WooCommerce does not sell it either."), r.number)
	case isVariation:
		r.wooVariation()
	default:
		r.wooProduct(isParent)
	}
}

func (r *reader) wooVariation() {
	unescaped := func(text string) string { return oneLine(withoutEntities(strings.ReplaceAll(text, `\,`, ","))) }
	v, pictures := r.variant(r.cell(sku)), r.wooPictures()
	r.readOptions(&product{}, v) // Each row names its own attributes.
	v.name, v.picture = unescaped(v.name), strings.TrimSpace(pictures[0])
	for i, option := range v.options {
		v.options[i] = domain.Option{Name: unescaped(option.Name), Value: unescaped(option.Value)}
	}
	r.variations = append(r.variations, variation{v, r.cell(wooParent), pictures})
}

func (r *reader) wooProduct(isParent bool) {
	// WooCommerce's ids are unique only within one site, so they serve to find a parent in this file and never as a
	// handle.
	p := r.product(fmt.Sprint("row ", r.number), r.cell(sku))
	r.byKey["id:"+r.cell(wooID)], r.byKey["sku:"+r.cell(sku)] = p, p
	text := wooLines.Replace(withoutShortcodes(cmp.Or(r.cell(description), r.cell(wooSummary))))
	r.describe(p, withoutEntities(r.cell(title)), strings.TrimSpace(plainText(text)), r.wooPictures())
	if !isParent {
		v := r.variant(r.cell(sku))
		v.name = ""
		p.variants = []*variant{v}
	} else if r.cell(stock) != "" {
		r.Warnings.add(r.column(stock),
			domain.NoteCause("woo_shared_stock", "Stock that variations share is left out. Give each variation its own."), r.number)
	}
}

// wooPictures splits a list at its commas, but for those that a backslash escapes.
func (r *reader) wooPictures() []string {
	list := strings.Join(r.pictureCells(), ",")
	return strings.Split(wooCommas.Replace(list), "\n")
}

var (
	wooLines  = strings.NewReplacer(`\\n`, `\n`, `\n`, "<br>", "\r\n", "<br>", "\r", "<br>", "\n", "<br>")
	wooCommas = strings.NewReplacer(`\,`, ",", ",", "\n")
	entity    = regexp.MustCompile(`&#?\w+;`)
	shortcode = regexp.MustCompile(`\[(/?)([a-z][\w-]*)([ /][^\[\]]*)?\]`)
)

// withoutEntities undoes HTML's escapes. It leaves those without a semicolon, as in "Cut&copy".
func withoutEntities(text string) string {
	return entity.ReplaceAllStringFunc(text, html.UnescapeString)
}

// withoutShortcodes removes WordPress's tags, such as [gallery ids="1,2"], and keeps what they enclose. Words in
// brackets stay unless they have an attribute, an underscore or a closing tag.
func withoutShortcodes(text string) string {
	isClosed := map[string]bool{}
	for _, tag := range shortcode.FindAllStringSubmatch(text, -1) {
		isClosed[tag[2]] = isClosed[tag[2]] || tag[1] == "/"
	}
	return shortcode.ReplaceAllStringFunc(text, func(tag string) string {
		if strings.ContainsAny(tag, "=_") || isClosed[shortcode.FindStringSubmatch(tag)[2]] {
			return ""
		}
		return tag
	})
}

// variation is a WooCommerce variant that names its parent by SKU, or as id:44.
type variation struct {
	*variant
	parent   string
	pictures []string
}

func (r *reader) attachVariations() {
	for _, v := range r.variations {
		key := v.parent
		if !strings.HasPrefix(key, "id:") {
			key = "sku:" + key
		}
		if p := r.byKey[key]; p == nil || v.parent == "" {
			r.faults.add(r.column(wooParent),
				domain.NoteCause("woo_parent_missing", "The parent {parent:.100q} is not in this file.", v.parent), v.row)
		} else {
			p.variants = append(p.variants, v.variant)
			r.addPictures(p, v.row, v.pictures)
		}
	}
}
