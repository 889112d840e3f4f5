package importer

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"seckill/domain"
)

const (
	maxParts         = 10_000
	maxUnpackedBytes = 256 << 20
	maxDepth         = 16
	// sharedStringCost is what a string takes in memory beside its text.
	sharedStringCost = 32
	// numberDigits is how many digits of a number a spreadsheet keeps.
	numberDigits = 15
)

var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func damaged() error {
	return domain.Invalid("file", "not_a_workbook", "is an archive, but no whole .xlsx workbook: save the sheet as .xlsx or as CSV UTF-8")
}

// workbook reads the first visible sheet of an .xlsx file. Excelize's own reader is not used, as it
// loads rows and styles of any size, and takes a damaged sheet for one that ends there.
type workbook struct {
	sheet             *part
	shared            []string
	number, textBytes int
}

type richText struct {
	Text string   `xml:"t"`
	Runs []string `xml:"r>t"`
}

func (t richText) String() string { return unescape(t.Text + strings.Join(t.Runs, "")) }

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseInt(escape[2:6], 16, 32) // The pattern holds four digits.
		return string(rune(code))
	})
}

type workbookCell struct {
	Name   string   `xml:"r,attr"`
	Type   string   `xml:"t,attr"`
	Value  string   `xml:"v"`
	Inline richText `xml:"is"`
}

func openWorkbook(content []byte) (*workbook, error) {
	// The zip reader loads the archive's whole directory, so its entries are first counted by their signature.
	if bytes.Count(content, []byte("PK\x01\x02")) > maxParts {
		return nil, damaged()
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, damaged()
	}
	sheetName, sharedName, err := findParts(archive)
	if err != nil {
		return nil, err
	}
	w := &workbook{}
	w.sheet, err = openPart(archive, sheetName)
	if err != nil || sharedName == "" {
		return w, err
	}
	shared, err := openPart(archive, sharedName)
	for size := 0; err == nil; {
		var item richText
		err = shared.next("si", &item)
		if err == nil {
			text := item.String()
			w.shared = append(w.shared, text)
			size += len(text) + sharedStringCost
		}
		if size > maxTextBytes {
			return nil, tooLarge()
		}
	}
	if errors.Is(err, io.EOF) {
		return w, nil
	}
	return nil, err
}

// findParts names the first visible sheet's part, and that of the strings which cells share.
func findParts(archive *zip.Reader) (sheet, shared string, err error) {
	type entry struct {
		ID    string `xml:"id,attr"`
		State string `xml:"state,attr"`
	}
	var book struct {
		Sheets []entry `xml:"sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		} `xml:"Relationship"`
	}
	if err := readElement(archive, "xl/workbook.xml", "sheets", &book); err != nil {
		return "", "", damaged()
	}
	if err := readElement(archive, "xl/_rels/workbook.xml.rels", "Relationships", &links); err != nil {
		return "", "", damaged()
	}
	first := slices.IndexFunc(book.Sheets, func(e entry) bool { return e.State == "" || e.State == "visible" })
	if first < 0 {
		return "", "", damaged()
	}
	for _, link := range links.All {
		name, isAbsolute := strings.CutPrefix(link.Target, "/")
		if !isAbsolute {
			name = path.Join("xl", name)
		}
		if link.ID == book.Sheets[first].ID {
			sheet = name
		} else if path.Base(link.Type) == "sharedStrings" {
			shared = name
		}
	}
	return sheet, shared, nil
}

// readElement decodes the first element of a name in one part of the archive.
func readElement(archive *zip.Reader, partName, element string, into any) error {
	p, err := openPart(archive, partName)
	if err != nil {
		return err
	}
	return p.next(element, into)
}

func (w *workbook) separator() rune { return 0 }

func (w *workbook) done() float64 { return float64(w.sheet.xml.InputOffset()) / float64(w.sheet.size) }

func (w *workbook) next() (_ int, cells []string, err error) {
	var row struct {
		Number int            `xml:"r,attr"`
		Cells  []workbookCell `xml:"c"`
	}
	if err := w.sheet.next("row", &row); err != nil {
		return w.number, nil, err
	}
	following := w.number + 1
	w.number = max(following, min(row.Number, excelize.TotalRows))
	column := 0
	for _, cell := range row.Cells {
		previous := column
		column++
		if cell.Name != "" {
			column, _, err = excelize.CellNameToCoordinates(cell.Name)
		}
		text, known := w.textOf(cell)
		w.textBytes += len(text)
		switch {
		case err != nil || !known || column <= previous:
			return w.number, nil, damaged()
		case column > maxCells:
			return w.number, nil, tooWide(w.number)
		case w.textBytes > maxTextBytes:
			return w.number, nil, tooLarge()
		case text != "":
			cells = append(append(cells, make([]string, column-1-len(cells))...), text)
		}
	}
	if len(cells) == 0 {
		// Spreadsheets leave empty, formatted rows at the very foot of a sheet. Each counts as one row towards maxRows.
		w.number = following
	}
	return w.number, cells, nil
}

// textOf returns a cell's value, whatever format it is shown in. A number that is too long
// to have been kept whole comes out in exponent form.
func (w *workbook) textOf(cell workbookCell) (text string, known bool) {
	switch cell.Type {
	case "s":
		i, err := strconv.Atoi(cell.Value)
		if err != nil || i < 0 || i >= len(w.shared) {
			return "", cell.Value == ""
		}
		return w.shared[i], true
	case "inlineStr":
		return cell.Inline.String(), true
	case "b":
		return strings.ToUpper(strconv.FormatBool(cell.Value == "1")), true
	case "", "n":
		if number, err := strconv.ParseFloat(cell.Value, 64); err == nil {
			return strconv.FormatFloat(number, 'G', numberDigits, 64), true
		}
	}
	return unescape(cell.Value), true
}

// part streams the elements of one XML file in the archive. No element may be larger than maxRowBytes.
type part struct {
	xml     *xml.Decoder
	limited io.LimitedReader
	size    uint64
	depth   int
}

func openPart(archive *zip.Reader, name string) (*part, error) {
	i := slices.IndexFunc(archive.File, func(file *zip.File) bool { return strings.EqualFold(file.Name, name) })
	if i < 0 {
		return nil, damaged()
	}
	// The archive's reader stops a part that outgrows the size which it states.
	p := &part{size: archive.File[i].UncompressedSize64}
	if p.size > maxUnpackedBytes {
		return nil, domain.Refuse(domain.TooLarge, "sheet_too_large",
			"A sheet must unpack to at most {most_mib} MiB. Split it, or save it as CSV UTF-8.", maxUnpackedBytes>>20)
	}
	content, err := archive.File[i].Open()
	if err != nil {
		return nil, damaged()
	}
	p.limited.R = content
	p.xml = xml.NewDecoder(&p.limited)
	return p, nil
}

// next decodes the next element of a name. At the end it gives io.EOF.
func (p *part) next(name string, into any) error {
	for p.depth < maxDepth {
		p.limited.N = maxRowBytes
		token, err := p.xml.Token()
		start, opens := token.(xml.StartElement)
		_, closes := token.(xml.EndElement)
		found := opens && start.Name.Local == name
		if found {
			err = p.xml.DecodeElement(into, &start)
		}
		switch {
		case p.limited.N == 0:
			return domain.Refuse(domain.TooLarge, "workbook_row_too_large",
				"The workbook has a row or a text of more than {most_mib} MiB. Shorten it.", maxRowBytes>>20)
		case errors.Is(err, io.EOF):
			return err
		case err != nil:
			return damaged()
		case found:
			return nil
		case opens:
			p.depth++
		case closes:
			p.depth--
		}
	}
	return damaged()
}
