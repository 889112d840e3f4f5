package importer

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"io"

	"seckill/domain"
)

// csvRows splits the text into rows itself, and hands them to encoding/csv one at a time. That package does not
// limit a row's size, skips empty lines, and does not know the lone CR with which Excel for the Mac ends a row.
type csvRows struct {
	text           []byte
	offset, number int
	row            *bufio.Reader
	csv            *csv.Reader
}

// misquoted is the error of a row with a quote out of place.
type misquoted struct {
	// spansLines is true if the quote may have swallowed further rows.
	spansLines bool
}

func (m misquoted) Error() string { return m.cause().Message }

func (misquoted) cause() *domain.Error {
	return domain.NoteCause("row_misquoted",
		`A quote is out of place or never closed. Put the whole cell in quotes, and write a quote inside it as "".`)
}

func newCSV(text []byte, separator rune) *csvRows {
	c := &csvRows{text: text, row: bufio.NewReader(nil)}
	c.csv = csv.NewReader(c.row)
	c.csv.Comma = separator
	c.csv.FieldsPerRecord = -1
	c.csv.ReuseRecord = true
	c.csv.TrimLeadingSpace = separator != '\t'
	return c
}

func (c *csvRows) separator() rune { return c.csv.Comma }

func (c *csvRows) done() float64 { return float64(c.offset) / float64(len(c.text)) }

func (c *csvRows) next() (int, []string, error) {
	if c.offset >= len(c.text) {
		return c.number, nil, io.EOF
	}
	c.number++
	rest := c.text[c.offset:]
	length, cells := measureRow(rest[:min(len(rest), maxRowBytes+1)], byte(c.csv.Comma))
	if cells > maxCells {
		return c.number, nil, tooWide(c.number)
	}
	if length > maxRowBytes {
		return c.number, nil, domain.Refuse(domain.TooLarge, "row_too_long",
			"Row {row} is longer than {most_mib} MiB, or has a quote that is never closed.", c.number, maxRowBytes>>20)
	}
	c.offset += length + 1
	if bytes.HasPrefix(rest[length:], []byte("\r\n")) {
		c.offset++
	}
	if length == 0 {
		return c.number, nil, nil
	}
	c.row.Reset(bytes.NewReader(rest[:length]))
	record, err := c.csv.Read()
	if err != nil {
		err = misquoted{bytes.ContainsAny(bytes.TrimSpace(rest[:length]), "\r\n")}
	}
	return c.number, record, err
}

// measureRow finds the first line end outside quotes, and counts the cells before it.
func measureRow(text []byte, separator byte) (length, cells int) {
	// A quote opens quoted text at the start of a cell, or right after a closing quote, which is how "" is
	// escaped.
	quoted, mayOpen := false, true
	for i, c := range text {
		switch {
		case quoted:
			quoted = c != '"'
		case c == '\n' || c == '\r':
			return i, cells + 1
		case c == separator:
			cells++
			mayOpen = true
		case c == '"':
			quoted = mayOpen
		case c != ' ' && c != '\t':
			mayOpen = false
		}
	}
	return len(text), cells + 1
}
