package importer

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"seckill/domain"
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

	// variantName stands for all the options, of which a variant's name is made.
	variantName    field = "variant"
	variantPicture field = "variant picture"
	morePicture    field = "further picture"
	shopifyStatus  field = "status"
	wooID          field = "id"
	wooType        field = "type"
	wooParent      field = "parent"
	wooSummary     field = "summary"

	maxOptions = 10
)

func option(n int) field { return field(fmt.Sprint("option ", n)) }

// meaning is the name by which a person chooses the field's columns.
func (f field) meaning() field {
	if strings.HasPrefix(string(f), "option ") {
		return variantName
	}
	if f == variantPicture {
		return pictures
	}
	return f
}

// The names of the formats that are not another shop's export.
const (
	ownLayout   = "seckill"
	otherLayout = "other"
)

// format is one layout of columns.
type format struct {
	name string
	// columns is keyed by normalName. A header that has every field in needs is of this format.
	columns map[string]field
	needs   []field
	readRow func(*reader)
	// optionNames and optionValues are the patterns of the numbered columns that hold named options.
	optionNames, optionValues string
}

// formats returns those that are known by their headers.
func formats() []*format {
	// A Shopify file may have had its option columns taken out.
	optionless := shopifyFormat()
	optionless.needs = optionless.needs[:3]
	return []*format{shopifyFormat(), wooFormat(), etsyFormat(), ownFormat(), optionless}
}

func shopifyFormat() *format {
	shopify := &format{"shopify", map[string]field{
		"handle": handle, "urlhandle": handle, "title": title, "bodyhtml": description, "body": description, "description": description,
		"variantsku": sku, "sku": sku, "variantprice": price, "price": price, "status": shopifyStatus,
		"variantinventoryqty": stock, "variantinventoryquantity": stock, "inventoryquantity": stock,
		"imagesrc": pictures, "productimageurl": pictures, "variantimage": variantPicture, "variantimageurl": variantPicture,
	}, []field{handle, title, price, option(1)}, (*reader).shopifyRow, "option%dname", "option%dvalue"}
	for n := 1; n <= maxOptions; n++ {
		shopify.columns[fmt.Sprintf(shopify.optionValues, n)] = option(n)
	}
	return shopify
}

func ownFormat() *format {
	return &format{ownLayout, map[string]field{
		"handle": handle, "title": title, "description": description, "variant": option(1),
		"sku": sku, "price": price, "stock": stock, "pictures": pictures, "picture": pictures, "variantpicture": variantPicture,
	}, []field{title, price}, (*reader).ownRow, "option%d", "value%d"}
}

// otherFormat is any layout whose columns a person has to choose. It starts from the names that the shop knows.
func otherFormat() *format {
	other := ownFormat()
	other.name, other.readRow = otherLayout, (*reader).otherRow
	maps.Copy(other.columns, map[string]field{"name": title, "variantprice": price, "regularprice": price, "images": pictures})
	return other
}

// ownRow reads a variant in the shop's own format. Rows belong to one product if they share a handle or, without
// one, a title.
func (r *reader) ownRow() { r.variantRow(r.cell(description)) }

// otherRow is like ownRow, but for a description that may be HTML.
func (r *reader) otherRow() {
	text := r.cell(description)
	if strings.Contains(text, "</") || strings.Contains(text, "<br") {
		text = plainText(text)
	}
	r.variantRow(text)
}

// pictureGap is what separates pictures: a space, a line break, or a mark before the next address.
var pictureGap = regexp.MustCompile(`[,;|]?[ \r\n]+|[,;|](https?://)`)

func (r *reader) variantRow(text string) {
	p := r.product(cmp.Or(r.cell(handle), r.cell(title)), r.cell(handle))
	addresses := pictureGap.ReplaceAllString(strings.Join(r.pictureCells(), " "), " $1")
	r.describe(p, r.cell(title), text, strings.Split(addresses, " "))
	v := r.variant(r.cell(sku))
	r.readOptions(p, v)
	p.variants = append(p.variants, v)
}

// shopifyRow reads a variant, or a row that only adds a picture.
func (r *reader) shopifyRow() {
	if r.cell(handle) == "" {
		r.faults.add(r.column(handle), domain.NoteCause("handle_missing", "The handle is missing."), r.number)
		return
	}
	p := r.product(r.cell(handle), r.cell(handle))
	// Only a product's first row has its status.
	p.isArchived = p.isArchived || strings.EqualFold(r.cell(shopifyStatus), "archived")
	if p.isArchived {
		r.Skipped.add(r.column(shopifyStatus),
			domain.NoteCause("archived_in_shopify", "The product is archived in Shopify. To import it, change its status to active."), r.number)
		return
	}
	r.describe(p, r.cell(title), plainText(r.cell(description)), r.pictureCells())
	if r.cell(price)+r.cell(sku)+r.cell(stock)+r.cell(option(1)) == "" {
		return
	}
	// Shopify puts an apostrophe before a SKU, so that spreadsheets keep it as text.
	v := r.variant(strings.TrimPrefix(r.cell(sku), "'"))
	r.readOptions(p, v)
	if strings.EqualFold(v.name, "Default Title") {
		v.name = ""
	}
	// This is what Shopify calls an option that has no name.
	if len(v.options) == 1 && v.options[0].Name == "Title" || v.name == "" {
		v.options = nil
	}
	p.variants = append(p.variants, v)
}
