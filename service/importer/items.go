package importer

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"seckill/domain"
	"seckill/internal/bulky"
)

// MaxItemBytes bounds a table of a sale's items.
const MaxItemBytes = 1 << 20

// ItemPreview is what a table of SKUs, prices and units would put in a sale.
type ItemPreview struct {
	// Products are those of the items, each once.
	Products []*domain.Product `json:"products"`
	Items    []PreviewedItem   `json:"items"`
	Errors   Notes             `json:"errors"`
}

// PreviewedItem is a row that has no fault.
type PreviewedItem struct {
	ProductID domain.ID `json:"product_id"`
	VariantID domain.ID `json:"variant_id"`
	Price     int64     `json:"price"`
	Stock     int64     `json:"stock"`
}

func itemFormat() *format {
	columns := map[string]field{}
	for f, names := range map[field]string{
		sku:   "sku variantsku code 货号",
		price: "price saleprice variantprice 价格 秒杀价",
		stock: "units stock quantity qty variantinventoryqty 数量 库存",
	} {
		for name := range strings.FieldsSeq(names) {
			columns[name] = f
		}
	}
	return &format{name: "items", columns: columns}
}

// PreviewItems reads a table of SKU, price and units, and finds its variants. Without a header, the columns come in
// that order.
func (s *Service) PreviewItems(ctx context.Context, content []byte) (*ItemPreview, error) {
	report := &Report{}
	var rows []*variant
	var err error
	if !bulky.Do(ctx, func() { rows, err = readItems(content, s.shop, report) }) {
		return nil, domain.Busy()
	}
	if err != nil {
		return nil, err
	}
	skus := make([]string, len(rows))
	for i, row := range rows {
		skus[i] = row.sku
	}
	products, err := s.store.Read(ctx).ProductsBySKU(skus, domain.MaxSaleProducts+1)
	if err != nil {
		return nil, err
	}
	if len(products) > domain.MaxSaleProducts {
		return nil, domain.Invalid("table", "table_too_many_products", "names more than the {most} products that a sale can have", domain.MaxSaleProducts)
	}
	return matchItems(rows, products, report), nil
}

func readItems(content []byte, shop domain.Shop, report *Report) ([]*variant, error) {
	t, err := openItems(content)
	if err != nil {
		return nil, err
	}
	report.names = map[field]string{sku: t.column(sku), price: t.column(price), stock: t.column(stock)}
	all := &product{}
	r := &reader{table: t, Report: report, products: []*product{all}}
	rows := 0
	err = t.each(report, func() {
		if rows++; rows <= domain.MaxSaleItems {
			all.variants = append(all.variants, r.variant(t.cell(sku)))
		}
	})
	switch {
	case err != nil:
		return nil, err
	case rows > domain.MaxSaleItems:
		return nil, domain.Invalid("table", "table_too_many_items", "has more rows than the {most} items that a sale can have", domain.MaxSaleItems)
	case rows+len(report.faults.List) == 0:
		return nil, domain.Invalid("table", "table_empty", "has no rows of SKU, price and units")
	}
	r.readNumbers(shop)
	for _, v := range all.variants {
		r.faultVariant(v, sku, domain.CheckLine("The SKU", &v.sku, 1, domain.MaxSKULength))
		// An import takes these as 0, since it loses nothing by that. A sale would list goods that nobody can buy.
		if v.stockText == "" || v.stockText == "parent" || strings.ContainsAny(digitsOnly(v.stockText), "-−") {
			r.faultItem(v, stock, domain.NoteCause("units_missing", "The units must be a number of 0 or more."))
		}
	}
	return all.variants, nil
}

// openItems returns a table that is positioned below its header, if it has one.
func openItems(content []byte) (*table, error) {
	sources, err := openFile(content, "")
	if err != nil {
		return nil, err
	}
	items := itemFormat()
	var bare *table
	for _, source := range append(sources, spaced(content, sources)...) {
		rows := firstRows(source)
		for i, row := range rows[:min(len(rows), maxTitleRows)] {
			if h := newHeader(items, row); row.err == nil && h.has(sku) && len(h.columns) > 1 {
				return &table{source: source, ahead: rows[i+1:], header: h}, h.checkItems()
			}
		}
		if bare == nil || separatorScore(source, rows) > separatorScore(bare.source, bare.ahead) {
			bare = &table{source: source, ahead: rows}
		}
	}
	bare.header = newHeader(items, row{cells: []string{"SKU", "Price", "Units"}})
	return bare, nil
}

func (h header) checkItems() error {
	if len(h.columns) < len([]field{sku, price, stock}) {
		return domain.Invalid("table", "table_column_missing", "needs the columns SKU, price and units in its header, row {row}", h.row)
	}
	for i, name := range h.names {
		if f, isKnown := h.format.columns[normalName(name)]; isKnown && h.columns[f] != i {
			return domain.Invalid("table", "table_column_twice",
				"has two columns for one thing in row {row}, {first:q} and {second:q}: remove one", h.row, h.column(f), h.name(i))
		}
	}
	return nil
}

// separatorScore is higher the more rows a separator splits, and highest for three cells. Of two that do equally
// well, the comma loses to all but the space, since it also occurs in numbers.
func separatorScore(source source, rows []row) int {
	score := 0
	for _, row := range rows {
		switch {
		case len(row.cells) == len([]field{sku, price, stock}):
			score += 2
		case len(row.cells) > 1:
			score++
		}
	}
	const ranks = " ,|;\t"
	return score*len(ranks) + strings.IndexRune(ranks, source.separator())
}

// spaced returns the reading of typed text whose cells are separated by spaces. A workbook has none.
func spaced(content []byte, sources []source) []source {
	if text, isText := sources[0].(*csvRows); isText && !bytes.Contains(content, []byte("\t")) {
		return []source{spacedRows{newCSV(text.text, '\t')}}
	}
	return nil
}

type spacedRows struct{ *csvRows }

func (spacedRows) separator() rune { return ' ' }

func (s spacedRows) next() (int, []string, error) {
	number, cells, err := s.csvRows.next()
	return number, strings.Fields(strings.Join(cells, " ")), err
}

func matchItems(rows []*variant, products []*domain.Product, report *Report) *ItemPreview {
	owners, variants := map[string]*domain.Product{}, map[string]*domain.Variant{}
	for _, p := range products {
		for _, v := range p.Variants {
			if v.SKU != nil {
				owners[*v.SKU], variants[*v.SKU] = p, v
			}
		}
	}
	preview, firstRows := &ItemPreview{Products: []*domain.Product{}, Items: []PreviewedItem{}}, map[string]int{}
	for _, row := range rows {
		p, v := owners[row.sku], variants[row.sku]
		switch {
		case row.sku == "":
		case v == nil:
			report.faultItem(row, sku, domain.NoteCause("sku_unknown", "No variant has the SKU {sku:.100q}.", row.sku))
		case p.Archived || v.Archived:
			report.faultItem(row, sku, domain.NoteCause("sku_archived", "{sku:q} is archived.", row.sku))
		case firstRows[row.sku] != 0:
			report.faultItem(row, sku, domain.NoteCause("sku_listed_twice", "{sku:q} is in row {row} already.", row.sku, firstRows[row.sku]))
		case row.stock > v.Stock:
			report.faultItem(row, stock, domain.NoteCause("sku_stock_too_low", "{sku:q} has only {in_stock} in stock.", row.sku, v.Stock))
		}
		if row.isFaulty {
			continue
		}
		firstRows[row.sku] = row.row
		preview.Items = append(preview.Items, PreviewedItem{p.ID, v.ID, row.price, row.stock})
		if !slices.Contains(preview.Products, p) {
			preview.Products = append(preview.Products, p)
		}
	}
	report.faults.tidy()
	preview.Errors = report.faults
	return preview
}

func (r *Report) faultItem(row *variant, f field, cause error) {
	r.faults.add(r.names[f], cause, row.row)
	row.isFaulty = true
}
