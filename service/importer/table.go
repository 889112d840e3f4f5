package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"seckill/domain"
)

const (
	// A header is looked for in the first rows of a file, below any titles.
	maxTitleRows = 30
	// maxNameLength is how much of a column's name a note repeats.
	maxNameLength = 60
)

// source gives a file's rows.
type source interface {
	// next returns a row with its number, as a spreadsheet shows it, or io.EOF.
	next() (number int, cells []string, err error)
	// done is the share of the file that has been read.
	done() float64
	// separator is 0 in a workbook.
	separator() rune
}

// table reads the cells below a header by what their columns mean.
type table struct {
	source
	number int
	cells  []string

	header
	// strayQuoteRow is the first row whose misplaced quote may have swallowed further rows, or 0.
	strayQuoteRow int
}

// header is a row, read as the header of one format.
type header struct {
	format  *format
	row     int
	names   []string
	columns map[field]int
	// lacks are the columns that the format needs and the row does not have.
	lacks []string
}

// openTable returns a table on the first source that has a known header, positioned just below that header.
func openTable(sources []source) (*table, error) {
	var nearest header
	var refusal error
	known := formats()
	for _, source := range sources {
		for t := (&table{source: source}); t.number < maxTitleRows; {
			err := t.nextFilled()
			if errors.Is(err, io.EOF) {
				break
			}
			if _, isRefusal := errors.AsType[*domain.Error](err); isRefusal {
				refusal = cmp.Or(refusal, err)
				break
			}
			if err != nil {
				continue // A misquoted row is no header.
			}
			isHeader := t.takeHeader(known, &nearest)
			if isHeader {
				return t, t.checkHeader()
			}
		}
	}
	const takes = "The shop takes Shopify's and WooCommerce's product exports, " +
		"or the columns title and price, with handle, description, variant, sku, stock and pictures if you like"
	if nearest.format != nil {
		return nil, domain.Invalid("file", "column_missing", "has no {columns} column in its header, row {row}. "+takes,
			strings.Join(nearest.lacks, " column and no "), nearest.row)
	}
	if refusal != nil {
		return nil, refusal
	}
	return nil, domain.Invalid("file", "no_header", "has no header that the shop knows. "+takes)
}

// nextFilled moves to the next row that has content.
func (t *table) nextFilled() (err error) {
	for {
		t.number, t.cells, err = t.next()
		if t.number-t.row > maxRows {
			return domain.Refuse(domain.TooLarge, "too_many_rows", "The file must have at most {most} rows. Split it.", maxRows)
		}
		if err != nil || slices.ContainsFunc(t.cells, isFilled) {
			return err
		}
	}
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

// normalName lowers a name's letter case, and drops its spaces and punctuation.
func normalName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// takeHeader makes this row the table's header if it has all the columns that a format needs, and reports whether
// it did. Otherwise it updates nearest, the best partial match so far, which a refusal will name.
func (t *table) takeHeader(known []*format, nearest *header) bool {
	for _, format := range known {
		h := header{format: format, row: t.number, columns: map[field]int{}}
		for i, name := range slices.Backward(t.cells) {
			if field, known := format.columns[normalName(name)]; known {
				h.columns[field] = i
			}
		}
		h.lacks = slices.DeleteFunc(slices.Clone(format.needs), func(name string) bool { return h.has(format.columns[normalName(name)]) })
		if len(h.lacks) == 0 {
			h.names = slices.Clone(t.cells)
			t.header = h
			return true
		}
		if len(h.columns) > 1 && cmp.Or(len(h.columns)-len(nearest.columns), len(nearest.lacks)-len(h.lacks)) > 0 {
			*nearest = h
		}
	}
	return false
}

func (h header) checkHeader() error {
	for i, name := range h.names {
		if field, known := h.format.columns[normalName(name)]; known && h.columns[field] != i {
			return domain.Invalid("file", "column_twice", "has two columns for one thing in row {row}, {first:q} and {second:q}: remove one",
				h.row, h.column(field), h.name(i))
		}
	}
	return nil
}

func (h header) has(f field) bool {
	_, found := h.columns[f]
	return found
}

// column is a field's name as the file spells it.
func (h header) column(f field) string {
	if !h.has(f) {
		return string(f)
	}
	return h.name(h.columns[f])
}

// name returns the name of column i, or of the last column if the header is shorter.
func (h header) name(i int) string {
	return clip(strings.TrimSpace(h.names[min(i, len(h.names)-1)]), maxNameLength)
}

func clip(text string, length int) string {
	if len(text) <= length {
		return text
	}
	return strings.ToValidUTF8(text[:length], "") + "…"
}

// cell returns a copy of a field's text, so that the row can be garbage-collected.
func (t *table) cell(f field) string {
	i, found := t.columns[f]
	if !found || i >= len(t.cells) {
		return ""
	}
	text := strings.TrimSpace(t.cells[i])
	if t.separator() != 0 {
		text = domain.FromSpreadsheet(text)
	}
	return strings.Clone(text)
}

// isTotal reports whether the row begins with a word for a sum, and has nothing else that tells of a product.
func (t *table) isTotal() bool {
	first := slices.IndexFunc(t.cells, isFilled)
	switch normalName(clip(t.cells[first], maxNameLength)) {
	case "total", "totals", "subtotal", "grandtotal", "sum", "summe", "gesamt", "totaal", "totale", "合计", "总计", "小计", "合計", "總計":
	default:
		return false
	}
	for f, i := range t.columns {
		if i != first && f != price && f != stock && t.cell(f) != "" {
			return false
		}
	}
	return true
}

// each visits the rows below the header, and notes those that are misshapen or only add up the others.
func (t *table) each(report *Report, visit func()) error {
	for isFirst := true; ; isFirst = false {
		err := t.nextFilled()
		quote, isMisquoted := errors.AsType[misquoted](err)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case isMisquoted:
			report.faults.add(t.name(len(t.cells)), quote.Error(), t.number)
			if quote.spansLines {
				t.strayQuoteRow = cmp.Or(t.strayQuoteRow, t.number)
			}
		case err != nil:
			return err
		// In CSV, cells beyond the header suggest an unquoted separator. In a workbook they are only notes beside
		// the table.
		case t.separator() != 0 && len(t.cells) > len(t.names) && slices.ContainsFunc(t.cells[len(t.names):], isFilled):
			fault := fmt.Sprintf("The row goes on past this last column. Put a cell that holds %q in quotes.", t.separator())
			report.faults.add(t.name(len(t.cells)), fault, t.number)
		case !isFirst && t.isTotal():
			report.Skipped.add(t.name(slices.IndexFunc(t.cells, isFilled)), "This is a totals row. If it is a product, give it a SKU.", t.number)
		default:
			visit()
		}
	}
}
