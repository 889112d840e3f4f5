package domain

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// PicturePath is the URL path under which pictures are served by name.
const PicturePath = "/pictures/"

// Bounds on a product. Lengths are in characters.
const (
	MaxTitleLength       = 255
	MaxDescriptionLength = 50_000
	MaxSKULength         = 100
	MaxVariants          = 500
	MaxPictures          = 20
	maxAddressBytes      = 1000
	maxMadeHandleLength  = 100
)

// TooManyVariants refuses one more variant of a product.
func TooManyVariants() *Error {
	return Refuse(InvalidState, "too_many_variants", "A product can have at most {most} variants.", MaxVariants)
}

// IsOutsidePicture reports whether an address on another site is fit to be a product's picture.
func IsOutsidePicture(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Scheme == "https" && u.Host != "" && len(address) <= maxAddressBytes
}

// Composed normalises Unicode, so that texts compare equal if they differ only in composed accents or in
// full-width letters.
func Composed(text string) string { return norm.NFC.String(width.Fold.String(text)) }

// HandleOf makes a handle of a title's words. It is never one that a spreadsheet takes for a number.
func HandleOf(title string) string {
	words := strings.FieldsFunc(strings.ToLower(Composed(title)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	})
	handle := fmt.Sprintf("%.*s", maxMadeHandleLength, strings.Join(words, "-"))
	if !strings.ContainsFunc(handle, func(r rune) bool { return unicode.IsLetter(r) && r != 'e' }) {
		handle = "product-" + handle
	}
	return strings.TrimRight(handle, "-")
}

// Handles holds the handles that are in use, each with the last number that was put after it.
type Handles map[string]int

// Add notes that a handle is in use.
func (h Handles) Add(handle string) { h[handle] = max(h[handle], 1) }

// Take returns the wanted handle or, if that is in use, the first free one of wanted-2, wanted-3 and so on.
func (h Handles) Take(wanted string) string {
	handle := wanted
	for h[handle] > 0 {
		h[wanted]++
		handle = fmt.Sprintf("%s-%d", wanted, h[wanted])
	}
	h.Add(handle)
	return handle
}

// Product is something that the shop sells.
type Product struct {
	ID ID `json:"id"`
	// Handle is the key by which an import knows the product.
	Handle      string `json:"handle"`
	Title       string `json:"title"`
	Description string `json:"description"`
	// Pictures are addresses, the main one first.
	Pictures  []string   `json:"pictures" gorm:"serializer:json"`
	Archived  bool       `json:"archived"`
	CreatedAt Time       `json:"created_at"`
	Variants  []*Variant `json:"variants,omitempty" gorm:"-"`
}

// RefuseSKU says that a SKU is this product's and, as lists hide an archived one, how to free it.
func (p *Product) RefuseSKU(field, sku string) error {
	if p.Archived {
		return Invalid(field, "sku_of_archived_product",
			"{sku:q} belongs to the archived product {product:.100q}. To use it again, clear it there; that product's orders keep it",
			sku, p.Title)
	}
	return Invalid(field, "sku_taken", "{sku:q} belongs to the product {product:.100q}", sku, p.Title)
}

// Variant is a size or colour of a product, with the stock that no sale holds.
type Variant struct {
	ID        ID `json:"id"`
	ProductID ID `json:"product_id"`
	// SKU is unique in the shop, or nil.
	SKU      *string `json:"sku"`
	Name     string  `json:"name"`
	Price    int64   `json:"price"`
	Stock    int64   `json:"stock"`
	Archived bool    `json:"archived"`
	Options  Options `json:"options"`
	// Picture is one of the product's pictures, or empty.
	Picture string `json:"picture"`
}

// Picture is an image, named after its content.
type Picture struct {
	Name    string
	Content []byte
}

// StockAdjustment records units that staff added or took away. With a SaleID, they moved between the variant and its
// item in that sale. Without one, the variant's own stock changed.
type StockAdjustment struct {
	ID             ID     `json:"id"`
	SaleID         ID     `json:"sale_id,omitempty"`
	VariantID      ID     `json:"variant_id"`
	Delta          int64  `json:"delta"`
	IdempotencyKey []byte `json:"-"`
	CreatedAt      Time   `json:"created_at"`
}
