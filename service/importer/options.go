package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"seckill/domain"
)

// optionColumns are the columns of one named option. Where name is byHeader, the header of the values' column names it.
type optionColumns struct{ name, value int }

const byHeader = -1

// findOptions pairs each column of options' names with that of their values.
func (h *header) findOptions() {
	if h.format.columns == nil {
		return // A translated header has been read by its order.
	}
	positions := map[string]int{}
	for i, name := range slices.Backward(h.names[:min(len(h.names), maxListedColumns)]) {
		positions[normalName(name)] = i
	}
	for n := 1; n <= maxOptions; n++ {
		name, hasName := positions[fmt.Sprintf(h.format.optionNames, n)]
		value, hasValue := positions[fmt.Sprintf(h.format.optionValues, n)]
		if hasName && hasValue {
			h.named = append(h.named, optionColumns{name, value})
		}
	}
}

// chooseOptions follows a person's choice of the columns that make up the variant.
func (h *header) chooseOptions(columns []int) {
	isExport := h.format.name != ownLayout && h.format.name != otherLayout
	if !isExport && (len(h.named) > 0 || len(columns) == 1 && strings.HasPrefix(normalName(h.names[columns[0]]), "varia")) {
		return // The chosen column holds the variant's whole name.
	}
	h.named = slices.DeleteFunc(h.named, func(c optionColumns) bool { return !slices.Contains(columns, c.value) })
	for _, i := range columns {
		if !isExport {
			h.named = append(h.named, optionColumns{byHeader, i})
		}
	}
}

func (r *reader) optionName(c optionColumns) string {
	if c.name == byHeader {
		return r.name(c.value)
	}
	return strings.TrimSpace(oneLine(r.cellAt(c.name)))
}

// readOptions gives a variant this row's options and picture. A name that the row leaves blank is taken from an
// earlier row of the product, since Shopify writes it only once.
func (r *reader) readOptions(p *product, v *variant) {
	if p.optionNames == nil {
		p.optionNames = make([]string, len(r.named))
	}
	for i, c := range r.named {
		if name := r.optionName(c); name != "" && name != p.optionNames[i] {
			p.optionNames[i] = name
		}
		if value := oneLine(r.cellAt(c.value)); value != "" {
			v.options = append(v.options, domain.Option{Name: p.optionNames[i], Value: value})
		}
	}
	v.name = cmp.Or(v.name, v.options.Label())
	v.picture = r.cell(variantPicture)
}

// checkOptions leaves out the options of a product's rows unless they go together, also with those that the stored
// variants keep. The variants then still differ by their names.
func (p *plan) checkOptions(given *product, pairs []*domain.Variant, stored *domain.Product) {
	combinations := p.keptOptions(given, pairs, stored)
	var order []string
	for i, v := range given.variants {
		if order == nil {
			order = v.options.Names()
		}
		// WooCommerce may list each variation's attributes in another order.
		slices.SortStableFunc(v.options, func(a, b domain.Option) int { return slices.Index(order, a.Name) - slices.Index(order, b.Name) })
		err := v.options.Check("options")
		if old := pairs[i]; err == nil && (old == nil || !old.Archived && !p.inSale[old.ProductID]) {
			err = combinations.Add("options", v.options)
		}
		if err != nil {
			p.Warnings.add(p.names[option(1)],
				domain.NoteCause("options_left_out", "The product's options are left out, and its variants go by their names: {cause}", err), v.row)
			for _, each := range given.variants {
				each.options = nil
			}
			return
		}
	}
}

// keptOptions gathers the options that the import will not replace. The stored product may be nil.
func (p *plan) keptOptions(given *product, pairs []*domain.Variant, stored *domain.Product) (kept domain.Combinations) {
	if stored == nil {
		return kept
	}
	for _, old := range stored.Variants {
		i := slices.Index(pairs, old)
		if !old.Archived && (i < 0 || len(given.variants[i].options) == 0 || p.inSale[stored.ID]) {
			_ = kept.Add("", old.Options) // Only the file's options are being judged.
		}
	}
	return kept
}

// pictureAmong returns the product's picture that a file's address stands for, or "". An export gives an uploaded
// picture the shop's own address.
func pictureAmong(pictures []string, address string) string {
	if slices.Contains(pictures, address) {
		return address
	}
	for _, had := range pictures {
		if strings.HasSuffix(address, had) {
			return had
		}
	}
	return ""
}

func describeOptions(options domain.Options) string {
	parts := make([]string, len(options))
	for i, option := range options {
		parts[i] = option.Name + ": " + option.Value
	}
	return strings.Join(parts, ", ")
}
