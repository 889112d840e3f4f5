package importer

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	sharedStrings = `<si><t>title</t></si><si><t>price</t></si><si><r><t>Tea </t></r><r><t>pot</t></r><rPh><t>sound</t></rPh></si><si><t>sku</t></si>`
	headerRow     = `<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c><c r="C1" t="s"><v>3</v></c></row>`
)

// workbookOf packs a sheet's rows and shared strings as a spreadsheet does, behind a hidden sheet.
func workbookOf(t testing.TB, rows, shared string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, part := range [][2]string{
		{"xl/workbook.xml", `<workbook xmlns:r="links"><sheets><sheet r:id="h" state="hidden"/><sheet r:id="a"/></sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="a" Target="worksheets/b.xml"/>` +
			`<Relationship Id="s" Type="links/sharedStrings" Target="/xl/s.xml"/></Relationships>`},
		{"xl/worksheets/b.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"},
		{"xl/s.xml", "<sst>" + shared + "</sst>"},
	} {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: part[0]})
		if err == nil {
			_, err = w.Write([]byte(part[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestWhatAFileGives(t *testing.T) {
	book := func(rows string) string { return string(workbookOf(t, headerRow+rows, sharedStrings)) }
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("title\tprice\r\nCafé \uFFFD\t2\r\n")
		return text
	}
	const teapot, long = `<c t="s"><v>2</v></c>`, maxRowBytes + 1
	for name, c := range map[string]struct {
		file    string
		options Options
		want    string
	}{
		"UTF-16LE":                  {utf16(unicode.LittleEndian), Options{}, "Café \uFFFD|||200"},
		"UTF-16BE":                  {utf16(unicode.BigEndian), Options{Encoding: "utf-16"}, "Café \uFFFD|||200"},
		"a BOM and a name":          {"\uFEFFtitle,price\nCafé,2", Options{Encoding: "windows-1252"}, "Café|||200"},
		"a true U+FFFD":             {"title,price\n\uFFFD,2", Options{Encoding: "utf-8"}, "\uFFFD|||200"},
		"faulty bytes":              {"\uFEFFtitle,price\nCaf\xE9,2", Options{}, "not UTF-8"},
		"a NUL":                     {"title,price\nA\x00,2", Options{}, "holds a NUL"},
		"the wrong name":            {"title,price\nCaf\xE9,2", Options{Encoding: "gbk"}, "gbk does not fit"},
		"lone CRs":                  {"5\" list\rtitle,description,price\rA,\"b\"\"\rc\",2\rD,,3", Options{}, "A|b\"\rc||200\nD|||300"},
		"Shopify's newer names":     {"Title,URL handle,Description,Option1 value,Price\nA,a,<p>b</p>,S,2", Options{}, "A|b||200"},
		"no Title":                  {"Handle,Option1 Value,Variant Price\na,S,2", Options{}, "has no Title column in its header, row 1"},
		"no price":                  {"List\nsku;title\n1;A", Options{}, "has no Price column in its header, row 2"},
		"a totals row":              {"title,sku,price\nA,,2\nTotal:,,2\n合计,,\nTotal,T1,3", Options{}, "A|||200\nTotal||T1|300"},
		"one handle in three forms": {"handle,title,price\ncafé,A,1\ncafe\u0301,A,2\nＣＡＦé,A,3", Options{}, "A|||100"},
		"a rounded price":           {"title,price\nA,2.00E+01", Options{}, "write it in full"},
		"a SKU like a number":       {"title,sku,price\nA,12E3,2\nB,5E-10,2", Options{}, "A||12E3|200\nB||5E-10|200"},
		"a ruined parent":           {"Type,SKU,Name,Regular price,Parent\nvariable,4E+12,A,,\nvariation,,,2,4E+12", Options{}, `column "SKU": The SKU "4e+12" is in exponent`},
		"a swallowed row":           {"title,price\n\"A,1\nB,2\n", Options{SkipFaulty: true}, "row 2, which may hide"},
		"a row of commas":           {"title,price\nA,1" + strings.Repeat(",", maxCells), Options{}, "Row 2 has more than 16384 cells"},
		"a long row":                {"title,price\nA," + strings.Repeat("1", long), Options{}, "Row 2 is longer than 1 MiB"},

		"a number's noise":    {book(`<row>` + teapot + `<c><v>19.989999999999998</v></c><c><v>4006381333931</v></c></row>`), Options{}, "Tea pot||4006381333931|1999"},
		"a long number":       {book(`<row r="7">` + teapot + `<c><v>1</v></c><c><v>1234567890123450</v></c></row>`), Options{}, `Row 7, column "sku": The SKU "1.23456789012345E+15"`},
		"a gap":               {book(`<row>` + teapot + `<c r="C2"><v>1</v></c></row>`), Options{}, "The price is missing"},
		"a sheet that breaks": {book(`<row>` + teapot + `<c><v>1</v></c></row><row>`), Options{}, "no whole .xlsx workbook"},
		"an unknown string":   {book(`<row><c t="s"><v>9</v></c></row>`), Options{}, "no whole .xlsx workbook"},
		"deep nesting":        {book(strings.Repeat("<a>", 99) + strings.Repeat("</a>", 99)), Options{}, "no whole .xlsx workbook"},
		"a wide sheet":        {book("<row>" + strings.Repeat("<c/>", maxCells+1) + "</row>"), Options{}, "Row 2 has more than 16384 cells"},
		"a long sheet row":    {book("<row>" + strings.Repeat(" ", 2*long) + "</row>"), Options{}, "more than 1 MiB"},
	} {
		products, _, err := readAlone([]byte(c.file), c.options)
		var lines []string
		for _, p := range products {
			lines = append(lines, fmt.Sprintf("%s|%s|%s|%d", p.title, p.description, p.variants[0].sku, p.variants[0].price))
		}
		if got := strings.Join(lines, "\n"); err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestHTMLKeepsItsWordsAndLines(t *testing.T) {
	for markup, want := range map[string]string{
		"<h1>A</h1>\n<p>b\n c&nbsp;&lt;d&gt;</p>":                 "A\n\nb c <d>",
		"a<br>b<br/><br><br>c":                                    "a\nb\n\nc",
		"<ul><li>a</li> <li><b>b</b>c</li><li></li></ul>d":        "• a\n• bc\n\nd",
		"<table><tr><th>a<th>b<tr><td>1</td><td>2</td></table>":   "a b\n1 2",
		"<style>p{}</style>a<script>x('<p>')</script><!-- b -->c": "ac",
		"1 < 2 & 3": "1 < 2 & 3",
	} {
		if got := plainText(markup); got != want {
			t.Errorf("%q gives %q, want %q", markup, got, want)
		}
	}
}

func TestNotesStayShortAndCountEveryRow(t *testing.T) {
	const rows = 30_000
	var file strings.Builder
	file.WriteString("title,price" + strings.Repeat("<", 500_000) + "\n")
	for i := range rows {
		fmt.Fprintf(&file, "%d,%d%s\n", i, i, strings.Repeat("<", 50))
	}
	_, report, err := readAlone([]byte(file.String()), Options{SkipFaulty: true})
	answer, _ := json.Marshal(report)
	counted := 0
	for _, note := range report.Skipped.List {
		counted += len(note.Rows) + note.MoreRows
	}
	if err != nil || counted != rows || len(answer) > 300<<10 {
		t.Errorf("got %d rows in %d bytes, %v", counted, len(answer), err)
	}
}
