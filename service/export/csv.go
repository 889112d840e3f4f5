// Package export writes the shop's data as files for other programs.
package export

import (
	"encoding/csv"
	"io"
	"strings"

	"seckill/domain"
)

// sheet writes CSV that Excel opens properly, and in which no cell is a formula.
// Nothing reaches the writer before a few kilobytes have gathered.
type sheet struct{ out *csv.Writer }

func newSheet(to io.Writer, columns string) sheet {
	s := sheet{csv.NewWriter(to)}
	s.out.UseCRLF = true
	// The byte order mark is how Excel knows that a file is UTF-8.
	_ = s.out.Write(strings.Split("\uFEFF"+columns, ",")) // The error stays for the next write.
	return s
}

func (s sheet) write(row ...string) error {
	for i, cell := range row {
		row[i] = domain.ForSpreadsheet(cell)
	}
	return s.out.Write(row)
}

func (s sheet) finish() error {
	s.out.Flush()
	return s.out.Error()
}
