package importer

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"seckill/domain"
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
	// ahead are the rows to visit before any more are read from the source.
	ahead []row

	header
	// strayQuoteRow is the first row whose misplaced quote may have swallowed further rows, or 0.
	strayQuoteRow int
}

// row is one that has been read ahead, in search of the header.
type row struct {
	number int
	cells  []string
	err    error
}

func (r row) cell(i int) string {
	if i >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[i])
}

// nextFilled moves to the next row that has content.
func (t *table) nextFilled() (err error) {
	if len(t.ahead) > 0 {
		next := t.ahead[0]
		t.number, t.cells, t.ahead = next.number, next.cells, t.ahead[1:]
		return next.err
	}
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

func clip(text string, length int) string {
	if len(text) <= length {
		return text
	}
	return strings.ToValidUTF8(text[:length], "") + "…"
}

// cell returns a copy of a field's text, so that the row can be garbage-collected.
func (t *table) cell(f field) string {
	i, found := t.columns[f]
	if !found {
		return ""
	}
	return t.cellAt(i)
}

// pictureCells returns the text of every column of pictures.
func (t *table) pictureCells() []string {
	cells := []string{t.cell(pictures)}
	for _, i := range t.morePictures {
		cells = append(cells, t.cellAt(i))
	}
	return cells
}

func (t *table) cellAt(i int) string {
	if i >= len(t.cells) {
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
			report.faults.add(t.name(len(t.cells)), quote.cause(), t.number)
			if quote.spansLines {
				t.strayQuoteRow = cmp.Or(t.strayQuoteRow, t.number)
			}
		case err != nil:
			return err
		// In CSV, cells beyond the header suggest an unquoted separator. In a workbook they are only notes beside
		// the table.
		case t.separator() != 0 && len(t.cells) > len(t.names) && slices.ContainsFunc(t.cells[len(t.names):], isFilled):
			fault := domain.NoteCause("row_overflows",
				"The row goes on past this last column. Put a cell that holds {separator:q} in quotes.", string(t.separator()))
			report.faults.add(t.name(len(t.cells)), fault, t.number)
		case !isFirst && t.isTotal():
			report.Skipped.add(t.name(slices.IndexFunc(t.cells, isFilled)),
				domain.NoteCause("totals_row", "This is a totals row. If it is a product, give it a SKU."), t.number)
		default:
			visit()
		}
	}
}
