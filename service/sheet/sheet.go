// Package sheet writes tables for spreadsheets and programs, as CSV or as a workbook. In neither format can a
// cell's text run as a formula.
package sheet

import (
	"bufio"
	"context"
	"io"
	"strings"

	"seckill/domain"
)

// Format is a kind of file, named by its extension.
type Format string

// The formats.
const (
	CSV      Format = "csv"
	Workbook Format = "xlsx"
)

// MediaType is the format's Content-Type.
func (f Format) MediaType() string {
	if f == Workbook {
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	}
	return "text/csv; charset=utf-8"
}

// AddRow takes a table's next row.
type AddRow func(cells ...string) error

// Table is what an export holds.
type Table struct {
	Name    string
	Columns []string
	// Amounts are the columns that a workbook keeps as numbers, to be added up. All others are text.
	Amounts []string
	Rows    func(AddRow) error
}

// Write writes the table. Output is buffered, so a failure in the first few kilobytes leaves the writer untouched.
func (t Table) Write(ctx context.Context, format Format, to io.Writer) error {
	if format == Workbook {
		return t.writeWorkbook(ctx, to)
	}
	return t.writeCSV(to)
}

// writeCSV quotes every cell that has content, which encoding/csv cannot be asked to do.
func (t Table) writeCSV(to io.Writer) error {
	out := bufio.NewWriter(to)
	// The byte order mark is how Excel knows that a file is UTF-8.
	_, _ = out.WriteString("\uFEFF" + strings.Join(t.Columns, ",") + "\r\n") // A bufio.Writer repeats its error at the next write.
	if err := t.Rows(func(cells ...string) error {
		for i, cell := range cells {
			if cell != "" {
				cells[i] = `"` + strings.ReplaceAll(domain.ForSpreadsheet(cell), `"`, `""`) + `"`
			}
		}
		_, err := out.WriteString(strings.Join(cells, ",") + "\r\n")
		return err
	}); err != nil {
		return err
	}
	return out.Flush()
}
