package importer

import (
	"slices"
	"strings"

	"seckill/domain"
)

// maxNumberLength is more than any number needs.
const maxNumberLength = 100

// product and variant are as a file gives them.
type product struct {
	row int
	// handle is empty if the file gives none.
	handle, title, description string
	pictures                   []string
	variants                   []*variant
	isArchived                 bool
	// optionNames are the last that its rows gave.
	optionNames []string
}

func (p *product) rows() []int {
	rows := []int{p.row}
	for _, v := range p.variants {
		rows = append(rows, v.row)
	}
	return rows
}

type variant struct {
	row                int
	sku, name, picture string
	options            domain.Options
	// The numbers stay text until the whole file has shown its decimal mark.
	priceText, stockText string
	price, stock         int64
	isFaulty             bool
}

// reader turns a table's rows into products.
type reader struct {
	*table
	*Report
	products   []*product
	byKey      map[string]*product
	variations []variation
	options    []field
	expanded   expansion
}

// readFile returns a reader that holds all of a file's products, which have yet to be checked.
func readFile(content []byte, shop domain.Shop, report *Report, options Options) (*reader, error) {
	chosen, err := parseChoices(options.Columns)
	if err != nil {
		return nil, err
	}
	sources, err := openFile(content, options.Encoding)
	if err != nil {
		return nil, err
	}
	t, err := openTable(sources, chosen)
	if err != nil {
		return nil, err
	}
	t.findOptions()
	err = t.apply(chosen)
	survey := newSurvey(t, chosen)
	report.Columns = survey.columns
	if err == nil {
		err = t.check(chosen)
	}
	if err != nil {
		return nil, err
	}
	report.Format, report.names = t.format.name, map[field]string{}
	for _, f := range []field{handle, title, description, sku, price, stock, pictures, option(1)} {
		report.names[f] = t.column(f)
	}
	r := &reader{table: t, Report: report, byKey: map[string]*product{}}
	if err := r.readRows(survey, options); err != nil {
		return nil, err
	}
	r.products = slices.DeleteFunc(r.products, func(p *product) bool { return p.isArchived })
	r.attachVariations()
	r.readNumbers(shop)
	if len(r.products)+len(report.faults.List)+len(report.Skipped.List) == 0 {
		return nil, domain.Invalid("file", "no_products", "has a header but no products")
	}
	t.source, t.ahead, r.byKey, r.variations = nil, nil, nil, nil // This lets the file be garbage-collected.
	return r, nil
}

func (r *reader) readRows(survey *survey, options Options) error {
	for n := 1; n <= maxOptions; n++ {
		if r.has(option(n)) {
			r.options = append(r.options, option(n))
		}
	}
	err := r.each(r.Report, func() {
		survey.look(r.cells)
		r.format.readRow(r)
		options.Progress("reading", r.done())
	})
	if err != nil {
		return err
	}
	if r.expanded.isTooLarge() {
		return domain.Refuse(domain.TooLarge, "too_many_variations",
			"The file's variations come to more than {most} variants, or to too much text. Split it.", maxRows)
	}
	if options.SkipFaulty && r.strayQuoteRow > 0 {
		return domain.Invalid("file", "stray_quote",
			"has a quote out of place in row {row}, which may hide the rows after it: mend that, as it cannot be skipped", r.strayQuoteRow)
	}
	return survey.check()
}

// product returns the product that the file knows by a key, and makes it at its first row.
func (r *reader) product(key, handle string) *product {
	key, handle = strings.ToLower(domain.Composed(key)), strings.ToLower(domain.Composed(handle))
	if r.byKey[key] == nil {
		r.byKey[key] = &product{row: r.number, handle: handle}
		r.products = append(r.products, r.byKey[key])
	}
	return r.byKey[key]
}

// describe gives a product this row's title and description, unless an earlier row has.
func (r *reader) describe(p *product, name, text string, addresses []string) {
	take := func(f field, kept *string, given string) {
		if *kept == "" {
			*kept = given
		} else if given != "" && given != *kept {
			warning := domain.NoteCause("product_twice",
				"{title:.100q} is given twice. The first {what} stands, with the variants of both.", p.title, f)
			r.Warnings.add(r.column(f), warning, p.row, r.number)
		}
	}
	take(title, &p.title, oneLine(name))
	take(description, &p.description, text)
	r.addPictures(p, r.number, addresses)
}

var lineEnds = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")

func oneLine(text string) string { return lineEnds.Replace(text) }

func (r *reader) addPictures(p *product, row int, addresses []string) {
	for _, address := range addresses {
		address = strings.TrimSpace(address)
		switch {
		case address == "" || slices.Contains(p.pictures, address):
		case !domain.IsOutsidePicture(address) && !strings.HasPrefix(address, domain.PicturePath):
			r.Skipped.add(r.column(pictures),
				domain.NoteCause("picture_not_https", "A picture is left out, as its address is not a short https one."), row)
		case len(p.pictures) == domain.MaxPictures:
			r.Skipped.add(r.column(pictures), tooManyPictures(), row)
		default:
			p.pictures = append(p.pictures, address)
		}
	}
}

func tooManyPictures() error {
	return domain.NoteCause("pictures_left_out", "Pictures past a product's first {most} are left out.", domain.MaxPictures)
}

// variant reads this row's variant, and names it after its options.
func (r *reader) variant(sku string) *variant {
	var values []string
	for _, f := range r.options {
		if value := r.cell(f); value != "" {
			values = append(values, oneLine(value))
		}
	}
	return &variant{
		row:       r.number,
		sku:       sku,
		name:      strings.Join(values, " / "),
		priceText: clip(r.cell(price), maxNumberLength),
		stockText: clip(r.cell(stock), maxNumberLength),
	}
}
