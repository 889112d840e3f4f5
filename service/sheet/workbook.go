package sheet

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"seckill/domain"
)

const (
	// textFormat is the built-in number format "@", under which what is typed later stays text too.
	textFormat  = 49
	columnWidth = 20
)

// writing is a semaphore that bounds the process's memory: each workbook buffers 16 MiB of rows before it moves
// them to a temporary file.
var writing = make(chan struct{}, 2)

// Fits reports whether a cell of this format can keep a text whole.
func (f Format) Fits(text string) bool {
	isBarred := func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\r", r) || r == 0xFFFE || r == 0xFFFF }
	return f != Workbook || !strings.ContainsFunc(text, isBarred) && len(utf16.Encode([]rune(text))) <= excelize.TotalCellChars
}

// workbook fills one sheet after another, since each takes only about a million rows.
type workbook struct {
	Table
	file         *excelize.File
	sheet        *excelize.StreamWriter
	styles       []int
	sheets, rows int
}

func (t Table) writeWorkbook(ctx context.Context, to io.Writer) error {
	select {
	case writing <- struct{}{}:
		defer func() { <-writing }()
	case <-ctx.Done():
		return domain.Busy()
	}
	w := &workbook{Table: t, file: excelize.NewFile(), styles: make([]int, len(t.Columns))}
	defer w.file.Close()
	text, err := w.file.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return err
	}
	if err := w.file.SetSheetName("Sheet1", t.Name); err != nil {
		return err
	}
	for i, column := range t.Columns {
		if !slices.Contains(t.Amounts, column) {
			w.styles[i] = text
		}
	}
	if err := w.beginSheet(); err != nil {
		return err
	}
	if err := t.Rows(w.add); err != nil {
		return err
	}
	if err := w.sheet.Flush(); err != nil {
		return fmt.Errorf("finishing the workbook's sheet: %w", err)
	}
	// By itself, the library would gather the whole archive in memory.
	w.file.SetZipWriter(func(io.Writer) excelize.ZipWriter { return zip.NewWriter(to) })
	return w.file.Write(io.Discard)
}

func (w *workbook) beginSheet() (err error) {
	w.sheets++
	w.rows = 0
	name := w.Name
	if w.sheets > 1 {
		name = fmt.Sprint(name, " ", w.sheets)
	}
	if _, err := w.file.NewSheet(name); err != nil {
		return err
	}
	if w.sheet, err = w.file.NewStreamWriter(name); err != nil {
		return err
	}
	for i, style := range w.styles {
		if err := w.sheet.SetColStyle(i+1, i+1, style); err != nil {
			return err
		}
		if err := w.sheet.SetColWidth(i+1, i+1, columnWidth); err != nil {
			return err
		}
	}
	if err := w.sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	return w.add(w.Columns...)
}

func (w *workbook) add(cells ...string) error {
	if w.rows == excelize.TotalRows {
		if err := w.sheet.Flush(); err != nil {
			return err
		}
		if err := w.beginSheet(); err != nil {
			return err
		}
	}
	row := make([]any, len(cells))
	for i, cell := range cells {
		if cell != "" {
			row[i] = excelize.Cell{StyleID: w.styles[i], Value: cell}
		}
		if w.styles[i] != 0 {
			continue
		}
		if amount, err := strconv.ParseFloat(cell, 64); err == nil {
			row[i] = amount
		}
	}
	w.rows++
	return w.sheet.SetRow("A"+strconv.Itoa(w.rows), row)
}
