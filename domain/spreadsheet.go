package domain

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// guardedStarts make a spreadsheet run a cell, or drop its first character.
const guardedStarts = "=+-@\t\r\n＝＋－＠'"

func needsGuard(cell string) bool {
	first, _ := utf8.DecodeRuneInString(cell)
	return strings.ContainsRune(guardedStarts, first)
}

// ForSpreadsheet keeps a spreadsheet from taking a cell for a formula.
func ForSpreadsheet(cell string) string {
	if needsGuard(cell) {
		return "'" + cell
	}
	return cell
}

// FromSpreadsheet undoes ForSpreadsheet.
func FromSpreadsheet(cell string) string {
	if rest, guarded := strings.CutPrefix(cell, "'"); guarded && needsGuard(rest) {
		return rest
	}
	return cell
}

// Note is a remark on rows of a file, which are numbered as a spreadsheet shows them.
type Note struct {
	Rows    []int  `json:"rows"`
	Column  string `json:"column"`
	Message string `json:"message"`
}

func (n Note) String() string {
	const shown = 10
	where := "Row " + strings.ReplaceAll(strings.Trim(fmt.Sprint(n.Rows[:min(len(n.Rows), shown)]), "[]"), " ", ", ")
	if len(n.Rows) > 1 {
		where = strings.Replace(where, "Row", "Rows", 1)
	}
	if len(n.Rows) > shown {
		where += fmt.Sprintf(" and %d more", len(n.Rows)-shown)
	}
	if n.Column != "" {
		where += fmt.Sprintf(", column %q", n.Column)
	}
	return where + ": " + n.Message
}

// Sheet writes CSV that Excel opens properly, and in which no cell is a formula.
// Nothing reaches the writer before a few kilobytes have gathered.
type Sheet struct{ out *csv.Writer }

// NewSheet begins a sheet whose columns are named with commas between them.
func NewSheet(to io.Writer, columns string) Sheet {
	s := Sheet{csv.NewWriter(to)}
	s.out.UseCRLF = true
	// The byte order mark is how Excel knows that a file is UTF-8.
	_ = s.out.Write(strings.Split("\uFEFF"+columns, ",")) // The error stays for the next write.
	return s
}

// Write adds a row.
func (s Sheet) Write(row ...string) error {
	for i, cell := range row {
		row[i] = ForSpreadsheet(cell)
	}
	return s.out.Write(row)
}

// Finish writes what has gathered.
func (s Sheet) Finish() error {
	s.out.Flush()
	return s.out.Error()
}
