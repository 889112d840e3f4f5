package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// field is what a column means, whatever a format calls it.
type field string

const (
	handle      field = "handle"
	title       field = "title"
	description field = "description"
	sku         field = "sku"
	price       field = "price"
	stock       field = "stock"
	pictures    field = "pictures"

	variantPicture field = "variant picture"
	wooID          field = "id"
	wooType        field = "type"
	wooParent      field = "parent"
	wooSummary     field = "short description"

	maxOptions = 10
)

func option(n int) field { return field(fmt.Sprint("option ", n)) }

// format is one layout of columns.
type format struct {
	name string
	// columns is keyed by normalName. A header that has every column in needs is of this format.
	columns map[string]field
	needs   []string
	readRow func(*reader)
}

func formats() []*format {
	shopify := &format{"shopify", map[string]field{
		"handle": handle, "urlhandle": handle, "title": title, "bodyhtml": description, "body": description, "description": description,
		"variantsku": sku, "sku": sku, "variantprice": price, "price": price,
		"variantinventoryqty": stock, "variantinventoryquantity": stock, "inventoryquantity": stock,
		"imagesrc": pictures, "productimageurl": pictures, "variantimage": variantPicture, "variantimageurl": variantPicture,
	}, []string{"Handle", "Title", "Variant Price", "Option1 Value"}, (*reader).shopifyRow}
	woo := &format{"woocommerce", map[string]field{
		"id": wooID, "type": wooType, "parent": wooParent, "name": title, "description": description, "shortdescription": wooSummary,
		"sku": sku, "regularprice": price, "stock": stock, "images": pictures,
	}, []string{"Type", "Name", "Regular price"}, (*reader).wooRow}
	own := &format{"seckill", map[string]field{
		"handle": handle, "title": title, "description": description, "variant": option(1),
		"sku": sku, "price": price, "stock": stock, "pictures": pictures, "picture": pictures,
	}, []string{"Title", "Price"}, (*reader).ownRow}
	// A Shopify file may have had its option columns taken out.
	optionless := *shopify
	optionless.needs = shopify.needs[:3]
	for n := 1; n <= maxOptions; n++ {
		shopify.columns[fmt.Sprint("option", n, "value")] = option(n)
		woo.columns[fmt.Sprint("attribute", n, "values")] = option(n)
	}
	return []*format{shopify, woo, own, &optionless}
}

// ownRow reads a variant in the shop's own format. Rows belong to one product if they share a handle or, without
// one, a title.
func (r *reader) ownRow() {
	p := r.product(cmp.Or(r.cell(handle), r.cell(title)), r.cell(handle))
	r.describe(p, r.cell(description), strings.FieldsFunc(r.cell(pictures), func(c rune) bool { return c == '\n' || c == '\r' || c == ' ' }))
	p.variants = append(p.variants, r.variant(r.cell(sku)))
}

// shopifyRow reads a variant, or a row that only adds a picture.
func (r *reader) shopifyRow() {
	if r.cell(handle) == "" {
		r.faults.add(r.column(handle), "The handle is missing.", r.number)
		return
	}
	p := r.product(r.cell(handle), r.cell(handle))
	r.describe(p, plainText(r.cell(description)), []string{r.cell(pictures), r.cell(variantPicture)})
	if r.cell(price)+r.cell(sku)+r.cell(stock)+r.cell(option(1)) == "" {
		return
	}
	// Shopify puts an apostrophe before a SKU, so that spreadsheets keep it as text.
	v := r.variant(strings.TrimPrefix(r.cell(sku), "'"))
	if strings.EqualFold(v.name, "Default Title") {
		v.name = ""
	}
	p.variants = append(p.variants, v)
}

// wooRow reads a product or a variation. Variations are attached to their parents once the whole file has been
// read.
func (r *reader) wooRow() {
	kinds := strings.Split(strings.ReplaceAll(strings.ToLower(cmp.Or(r.cell(wooType), "simple")), " ", ""), ",")
	isParent, isVariation := slices.Contains(kinds, "variable"), slices.Contains(kinds, "variation")
	switch {
	case !isParent && !isVariation && !slices.Contains(kinds, "simple"):
		reason := fmt.Sprintf("A product of the type %.40q has no stock and price of its own to sell here.", r.cell(wooType))
		r.Skipped.add(r.column(wooType), reason, r.number)
	case !isParent && r.cell(price) == "":
		r.Skipped.add(r.column(price), "It has no price, so WooCommerce does not sell it either.", r.number)
	case isVariation:
		r.variations = append(r.variations, variation{r.variant(r.cell(sku)), r.cell(wooParent), r.cell(pictures)})
	default:
		// WooCommerce's ids are unique only within one site, so they serve to find a parent in this file and never
		// as a handle.
		p := r.product(fmt.Sprint("row ", r.number), r.cell(sku))
		r.byKey["id:"+r.cell(wooID)], r.byKey["sku:"+r.cell(sku)] = p, p
		lines := strings.NewReplacer(`\\n`, `\n`, `\n`, "<br>", "\r\n", "<br>", "\r", "<br>", "\n", "<br>")
		r.describe(p, plainText(lines.Replace(cmp.Or(r.cell(description), r.cell(wooSummary)))), strings.Split(r.cell(pictures), ","))
		if !isParent {
			v := r.variant(r.cell(sku))
			v.name = ""
			p.variants = []*variant{v}
		} else if r.cell(stock) != "" {
			r.Warnings.add(r.column(stock), "Stock that variations share is left out. Give each variation its own.", r.number)
		}
	}
}

// variation is a WooCommerce variant that names its parent by SKU, or as id:44.
type variation struct {
	*variant
	parent, pictures string
}

func (r *reader) attachVariations() {
	for _, v := range r.variations {
		key := v.parent
		if !strings.HasPrefix(key, "id:") {
			key = "sku:" + key
		}
		if p := r.byKey[key]; p == nil || v.parent == "" {
			r.faults.add(r.column(wooParent), fmt.Sprintf("The parent %.100q is not in this file.", v.parent), v.row)
		} else {
			p.variants = append(p.variants, v.variant)
			r.addPictures(p, v.row, strings.Split(v.pictures, ","))
		}
	}
}
