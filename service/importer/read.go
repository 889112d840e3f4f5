package importer

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/microcosm-cc/bluemonday"

	"seckill/domain"
)

// product and variant are as a file gives them.
type product struct {
	row int
	// handle is empty if the file gives none.
	handle, title, description string
	pictures                   []string
	variants                   []*variant
}

type variant struct {
	row       int
	sku, name string
	// The numbers stay text until the whole file has shown its decimal mark.
	priceText, stockText string
	price, stock         int64
}

// reader turns a sheet's rows into products.
type reader struct {
	*sheet
	*Report
	products   []*product
	byKey      map[string]*product
	variations []variation
	options    []field

	sanitiser     *bluemonday.Policy
	breaks, blank *regexp.Regexp
}

func readProducts(text []byte, shop domain.Shop, report *Report, progress func(float64)) ([]*product, error) {
	s, err := openSheet(text)
	if err != nil {
		return nil, err
	}
	report.Format, report.names = s.format.name, map[field]string{}
	for _, f := range []field{handle, title, description, sku, price, stock, pictures, option(1)} {
		report.names[f] = s.column(f)
	}
	r := &reader{
		sheet: s, Report: report, byKey: map[string]*product{}, sanitiser: bluemonday.StrictPolicy(),
		breaks: regexp.MustCompile(`(?i)</?(?:p|div|h[1-6]|ul|ol|table|blockquote|br|li|tr|td)\b`), blank: regexp.MustCompile(`\n{3,}`),
	}
	for n := 1; n <= maxOptions; n++ {
		if s.has(option(n)) {
			r.options = append(r.options, option(n))
		}
	}
	if err := s.each(&report.faults, func() {
		s.format.readRow(r)
		progress(float64(s.csv.InputOffset()) / float64(len(text)))
	}); err != nil {
		return nil, err
	}
	r.adoptVariations()
	r.readNumbers(shop)
	products := r.checked()
	if len(products)+len(report.faults.List)+len(report.Skipped.List) == 0 {
		return nil, domain.Invalid("file", "has a header but no products")
	}
	return products, nil
}

// product returns the product that the file knows by a key, and makes it at its first row.
func (r *reader) product(key, handle string) *product {
	key, handle = strings.ToLower(key), strings.ToLower(handle)
	if r.byKey[key] == nil {
		r.byKey[key] = &product{row: r.number, handle: handle}
		r.products = append(r.products, r.byKey[key])
	}
	return r.byKey[key]
}

// describe gives a product this row's title and description, unless an earlier row has.
func (r *reader) describe(p *product, text string, addresses []string) {
	take := func(f field, kept *string, given string) {
		if *kept == "" {
			*kept = given
		} else if given != "" && given != *kept {
			r.Notices.add(r.column(f), fmt.Sprintf("%.100q is given twice. The first %s stands, with the variants of both.", p.title, f), p.row, r.number)
		}
	}
	take(title, &p.title, oneLine(r.cell(title)))
	take(description, &p.description, text)
	r.addPictures(p, r.number, addresses)
}

func oneLine(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\n", " "), "\t", " ")
}

func (r *reader) addPictures(p *product, row int, addresses []string) {
	for _, address := range addresses {
		switch address = strings.TrimSpace(address); {
		case address == "" || slices.Contains(p.pictures, address):
		case !domain.IsOutsidePicture(address) && !strings.HasPrefix(address, domain.PicturePath):
			r.Skipped.add(r.column(pictures), "A picture is left out, as its address is not a short https one.", row)
		case len(p.pictures) == domain.MaxPictures:
			r.Skipped.add(r.column(pictures), tooManyPictures(), row)
		default:
			p.pictures = append(p.pictures, address)
		}
	}
}

func tooManyPictures() string {
	return fmt.Sprintf("Pictures past a product's first %d are left out.", domain.MaxPictures)
}

// variant reads this row's, and names it after its options.
func (r *reader) variant(sku string) *variant {
	var values []string
	for _, f := range r.options {
		if value := r.cell(f); value != "" {
			values = append(values, oneLine(value))
		}
	}
	return &variant{row: r.number, sku: sku, name: strings.Join(values, " / "), priceText: r.cell(price), stockText: r.cell(stock)}
}

// plainText keeps the words, lines and paragraphs of HTML, and nothing else.
func (r *reader) plainText(markup string) string {
	if !strings.ContainsAny(markup, "<&") {
		return markup
	}
	marked := r.breaks.ReplaceAllStringFunc(strings.Join(strings.Fields(markup), " "), func(tag string) string {
		switch strings.ToLower(tag) {
		case "<li":
			return "\n• " + tag
		case "<br", "<tr":
			return "\n" + tag
		case "</li", "</tr", "<td", "</td":
			return " " + tag
		}
		return "\n\n" + tag
	})
	lines := strings.Split(html.UnescapeString(r.sanitiser.Sanitize(marked)), "\n")
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(line), " ")
	}
	return strings.TrimSpace(r.blank.ReplaceAllString(strings.Join(lines, "\n"), "\n\n"))
}
