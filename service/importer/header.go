package importer

import (
	"cmp"
	"errors"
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

	layouts = "The shop takes Shopify's, WooCommerce's and Etsy's product exports, " +
		"or the columns title and price, with handle, description, variant, sku, stock and pictures if you like. " +
		"For any other layout, say which column is which"
)

// header is a row, read as the header of one format.
type header struct {
	format  *format
	row     int
	names   []string
	columns map[field]int
	// morePictures are the columns of pictures besides the one in columns.
	morePictures []int
	// named are the options whose names the file gives.
	named []optionColumns
}

// openTable returns a table that is positioned just below its header. If no source has a header that the shop
// knows, it takes the row that looks most like one.
func openTable(sources []source, chosen choices) (*table, error) {
	var likeliest *table
	var refusal error
	known, best := formats(), 0
	for _, source := range sources {
		rows := firstRows(source)
		for i, row := range rows {
			if _, isRefusal := errors.AsType[*domain.Error](row.err); isRefusal {
				refusal = cmp.Or(refusal, row.err)
			}
			if row.err != nil || i > 0 && rows[i-1].number >= maxTitleRows {
				continue
			}
			t := &table{source: source, ahead: rows[i+1:]}
			if h, isKnown := knownHeader(known, row, t.ahead); isKnown {
				t.header = h
				return t, nil
			}
			if score := likeness(row, t.ahead, source.separator()); score > best {
				t.header = newHeader(chosen.format(), row)
				likeliest, best = t, score
			}
		}
	}
	if likeliest != nil {
		return likeliest, nil
	}
	if refusal != nil {
		return nil, refusal
	}
	return nil, noHeader()
}

func noHeader() error {
	return domain.Invalid("file", "no_header", "has no header that the shop knows. "+layouts)
}

// firstRows reads the filled rows that may be a header, and as many again that show what its columns hold.
func firstRows(source source) (rows []row) {
	for t := (&table{source: source}); len(rows) < 2*maxTitleRows; {
		err := t.nextFilled()
		if errors.Is(err, io.EOF) {
			break
		}
		rows = append(rows, row{t.number, slices.Clone(t.cells), err})
		if _, isMisquoted := errors.AsType[misquoted](err); err != nil && !isMisquoted {
			break
		}
	}
	return rows
}

func knownHeader(known []*format, top row, below []row) (header, bool) {
	for _, format := range known {
		h := newHeader(format, top)
		if !slices.ContainsFunc(format.needs, func(f field) bool { return !h.has(f) }) {
			return h, true
		}
	}
	return translatedWooHeader(top, below)
}

// likeness is higher the more names a row has, and the more of the rows below are about as wide. It is 0 for a row
// that is no header.
func likeness(top row, below []row, separator rune) int {
	names, alike := 0, 1
	for _, cell := range top.cells {
		if separator == ',' && strings.ContainsAny(cell, ";\t") {
			return 0 // The commas are part of the text.
		}
		if len(cell) <= 2*maxNameLength && strings.ContainsFunc(cell, unicode.IsLetter) {
			names++
		}
	}
	for _, row := range below {
		if row.err == nil && 2*len(row.cells) > len(top.cells) {
			alike++
		}
	}
	return names * max(names-1, 0) * alike
}

func newHeader(format *format, top row) header {
	h := header{format: format, row: top.number, names: top.cells, columns: map[field]int{}}
	for i, name := range top.cells {
		switch f, isKnown := format.columns[normalName(name)]; {
		case f == variantPicture:
			h.columns[f] = i
			fallthrough
		case f == morePicture:
			h.morePictures = append(h.morePictures, i)
		case isKnown && !h.has(f):
			h.columns[f] = i
		}
	}
	return h
}

// normalName lowers a name's letter case, and drops its spaces and punctuation.
func normalName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// check refuses a header that leaves in doubt what its columns mean.
func (h header) check(chosen choices) error {
	var lacks []string
	if !h.has(title) {
		lacks = append(lacks, "Title")
	}
	if !h.has(price) {
		lacks = append(lacks, "Price")
	}
	if len(lacks) > 0 && (len(h.columns) > 1 || len(chosen) > 0) {
		return domain.Invalid("file", "column_missing", "has no {columns} column in its header, row {row}. "+layouts,
			strings.Join(lacks, " column and no "), h.row)
	}
	if h.format.name == otherLayout && len(chosen) == 0 {
		return noHeader()
	}
	for i, name := range h.names {
		f := h.format.columns[normalName(name)]
		if _, isChosen := chosen[f.meaning()]; !isChosen && h.has(f) && h.meaning(i) == "" {
			return domain.Invalid("file", "column_twice",
				"has two columns for one thing in row {row}, {first:q} and {second:q}: remove one, or say which to take",
				h.row, h.column(f), h.name(i))
		}
	}
	return nil
}

func (h header) has(f field) bool {
	_, found := h.columns[f]
	return found
}

// meaning says what column i is read as, or is empty for one that is left out.
func (h header) meaning(i int) (meaning field) {
	if slices.Contains(h.morePictures, i) {
		return pictures
	}
	for f, column := range h.columns {
		if column == i {
			meaning = max(meaning, f.meaning()) // A column may serve twice, and a map's order varies.
		}
	}
	return meaning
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
