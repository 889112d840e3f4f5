package importer

import (
	"bytes"
	"cmp"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"seckill/domain"
)

// Bounds on a file. Its text is counted as UTF-8, and a row may be as wide as a spreadsheet.
const (
	MaxBytes     = 64 << 20
	maxTextBytes = 96 << 20
	maxRows      = 200_000
	maxRowBytes  = 1 << 20
	maxCells     = 16_384
)

func tooLarge() error {
	return domain.Refuse(domain.TooLarge, "file_too_large",
		"The file must be at most {most_mib} MiB, and hold at most {most_text_mib} MiB of text. Split it.", MaxBytes>>20, maxTextBytes>>20)
}

func tooWide(row int) error {
	return domain.Refuse(domain.TooLarge, "row_too_wide",
		"Row {row} has more than {most} cells. Remove the columns that are not needed.", row, maxCells)
}

// readAll reads a file of at most so many bytes. The size is what the file is expected to have, or -1 if that is
// unknown.
func readAll(file io.Reader, size, most int64) ([]byte, error) {
	if size > most {
		return nil, tooLarge()
	}
	content := bytes.NewBuffer(make([]byte, 0, max(size, 0)+bytes.MinRead))
	n, err := content.ReadFrom(io.LimitReader(file, most+1))
	if err != nil {
		return nil, domain.Invalid("file", "file_cut_short", "could not be read whole ({cause})", err)
	}
	if n > most {
		return nil, tooLarge()
	}
	return content.Bytes(), nil
}

// openFile returns the candidate readings of a file: one for a workbook, and for CSV one for each possible
// separator.
func openFile(content []byte, encodingName string) ([]source, error) {
	switch {
	case bytes.HasPrefix(content, []byte("PK\x03\x04")):
		book, err := openWorkbook(content)
		return []source{book}, err
	case bytes.HasPrefix(content, []byte("\xD0\xCF\x11\xE0")):
		return nil, domain.Invalid("file", "old_or_locked_workbook",
			"is an .xls workbook, or has a password: save it as .xlsx without one, or as CSV UTF-8")
	}
	text, err := decode(content, encodingName)
	return []source{newCSV(text, ','), newCSV(text, ';'), newCSV(text, '\t'), newCSV(text, '|')}, err
}

// decode returns UTF-8. A byte order mark overrides the encoding that is named.
func decode(content []byte, encodingName string) ([]byte, error) {
	encoding, err := htmlindex.Get(cmp.Or(encodingName, "utf-8"))
	if err != nil {
		return nil, domain.Invalid("encoding", "unknown_encoding", "must name an encoding, such as gbk or windows-1252")
	}
	name, _ := htmlindex.Name(encoding) // Whatever Get returns has a name.
	var decoder transform.Transformer = encoding.NewDecoder()
	if name == "utf-8" {
		decoder = transform.Nop // The decoder would hide faulty bytes.
	}
	text, err := readAll(transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(decoder)), int64(len(content)), maxTextBytes)
	// A decoder writes U+FFFD for bytes that do not fit, but a file in Unicode may truly hold one.
	hasReplacements := !strings.HasPrefix(name, "utf-") && bytes.Contains(text, []byte("\uFFFD"))
	fits := utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 && !hasReplacements
	switch {
	case err != nil || fits:
		return text, err
	case utf8.Valid(text) && bytes.IndexByte(text, 0) >= 0:
		return nil, domain.Invalid("file", "file_has_nul", "holds a NUL character: remove it or, if the file is UTF-16, name that encoding")
	case encodingName != "":
		return nil, domain.Invalid("encoding", "wrong_encoding", "{encoding} does not fit this file", name)
	}
	return nil, domain.Invalid("file", "file_not_utf8", "is not UTF-8: save it as CSV UTF-8, or name its encoding, such as gbk or windows-1252")
}
