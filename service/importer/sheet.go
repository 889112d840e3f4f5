package importer

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"seckill/domain"
)

// A header is looked for in the first rows and bytes of a file, below any titles.
const (
	maxTitleRows   = 30
	maxHeaderBytes = 256 << 10
)

// readText returns a file's content as UTF-8.
func readText(file io.Reader, size int64, encodingName string) ([]byte, error) {
	tooLarge := domain.Refuse(domain.TooLarge, "The file must be at most %d MiB. Split it.", MaxBytes>>20)
	if size > MaxBytes {
		return nil, tooLarge
	}
	encoding, err := htmlindex.Get(cmp.Or(encodingName, "utf-8"))
	if err != nil {
		return nil, domain.Invalid("encoding", "must name an encoding, such as gbk or windows-1252")
	}
	content := bytes.NewBuffer(make([]byte, 0, max(size, 0)+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(file, MaxBytes+1)); err != nil {
		return nil, domain.Invalid("file", "could not be read whole (%v)", err)
	}
	text := content.Bytes()
	switch {
	case len(text) > MaxBytes:
		return nil, tooLarge
	case bytes.HasPrefix(text, []byte("PK\x03\x04")), bytes.HasPrefix(text, []byte("\xD0\xCF\x11\xE0")):
		return nil, domain.Invalid("file", "is a workbook or an archive: save the sheet as CSV UTF-8")
	case encodingName != "":
		if text, err = encoding.NewDecoder().Bytes(text); err != nil || bytes.ContainsRune(text, utf8.RuneError) {
			return nil, domain.Invalid("encoding", "%s does not fit this file", encodingName)
		}
	case !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0:
		return nil, domain.Invalid("file", "is not UTF-8: save it as CSV UTF-8, or name its encoding, such as gbk, windows-1252 or utf-16")
	}
	for i, c := range text {
		if c == '\r' && !bytes.HasPrefix(text[i+1:], []byte("\n")) {
			text[i] = '\n' // Excel for the Mac ends rows so, and the CSV reader does not know it.
		}
	}
	return bytes.TrimPrefix(text, []byte("\uFEFF")), nil
}

// sheet reads rows, and numbers them as a spreadsheet does.
type sheet struct {
	text   []byte
	csv    *csv.Reader
	number int
	cells  []string

	format  *format
	header  []string
	columns map[field]int
}

func newSheet(text []byte, separator rune) *sheet {
	s := &sheet{text: text, csv: csv.NewReader(bytes.NewReader(text))}
	s.csv.Comma, s.csv.FieldsPerRecord, s.csv.ReuseRecord, s.csv.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return s
}

// openSheet finds the separator and the header, and stops below the header.
func openSheet(text []byte) (*sheet, error) {
	for _, separator := range ",;\t|" {
		s := newSheet(text, separator)
		for s.number < maxTitleRows && s.csv.InputOffset() < maxHeaderBytes {
			if err := s.next(); errors.Is(err, io.EOF) {
				break
			} else if err == nil && s.takeHeader() {
				return s, s.checkHeader()
			}
		}
	}
	return nil, domain.Invalid("file", "has no header that the shop knows. It takes Shopify's and WooCommerce's product exports, "+
		"or the columns title and price, with handle, description, variant, sku, stock and pictures if you like")
}

// next moves to the next row that has content.
func (s *sheet) next() (err error) {
	for {
		// The CSV reader passes over empty lines, which a spreadsheet counts.
		rest := s.text[s.csv.InputOffset():]
		s.number += 1 + bytes.Count(rest[:len(rest)-len(bytes.TrimLeft(rest, "\r\n"))], []byte("\n"))
		if s.cells, err = s.csv.Read(); err != nil || slices.ContainsFunc(s.cells, isFilled) {
			return err
		}
	}
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

// plain forgives a column's name its letter case, spaces and punctuation.
func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// takeHeader reports whether this row is the header of a format.
func (s *sheet) takeHeader() bool {
	for _, format := range formats() {
		columns := map[field]int{}
		for i, name := range slices.Backward(s.cells) {
			if field, known := format.columns[plain(name)]; known {
				columns[field] = i
			}
		}
		if !slices.ContainsFunc(format.needs, func(f field) bool { _, found := columns[f]; return !found }) {
			s.format, s.columns, s.header = format, columns, slices.Clone(s.cells)
			return true
		}
	}
	return false
}

func (s *sheet) checkHeader() error {
	for i, name := range s.header {
		if field, known := s.format.columns[plain(name)]; known && s.columns[field] != i {
			return domain.Invalid("file", "has two columns for one thing in row %d, %q and %q: remove one", s.number, s.column(field), name)
		}
	}
	return nil
}

func (s *sheet) has(f field) bool {
	_, found := s.columns[f]
	return found
}

// column is a field's name as the file spells it.
func (s *sheet) column(f field) string {
	if !s.has(f) {
		return string(f)
	}
	return strings.TrimSpace(s.header[s.columns[f]])
}

// cell returns a copy of a field's text, so that the row's memory can go.
func (s *sheet) cell(f field) string {
	if i, found := s.columns[f]; found && i < len(s.cells) {
		return strings.Clone(strings.TrimSpace(domain.FromSpreadsheet(strings.TrimSpace(s.cells[i]))))
	}
	return ""
}

// each visits the rows below the header, and notes those that are misshapen.
func (s *sheet) each(faults *Notes, visit func()) error {
	for first := s.number; ; {
		err := s.next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case s.number-first > maxRows:
			return domain.Refuse(domain.TooLarge, "The file must have at most %d rows. Split it.", maxRows)
		case err != nil:
			column := strings.TrimSpace(s.header[min(len(s.cells), len(s.header)-1)])
			faults.add(column, `A quote is out of place or never closed. Put the whole cell in quotes, and write a quote inside it as "".`, s.number)
		case len(s.cells) > len(s.header) && slices.ContainsFunc(s.cells[len(s.header):], isFilled):
			faults.add(strings.TrimSpace(s.header[len(s.header)-1]), fmt.Sprintf("The row goes on past this last column. Put a cell that holds %q in quotes.", s.csv.Comma), s.number)
		default:
			visit()
		}
	}
}
