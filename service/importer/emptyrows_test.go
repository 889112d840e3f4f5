package importer

import (
	"strings"
	"testing"

	"seckill/domain"
)

func TestEmptyRowsAtTheFootOfASheetDoNotMakeItTooLong(t *testing.T) {
	const teapot = `<c t="s"><v>2</v></c><c><v>1</v></c>`
	read := func(rest string) ([]*product, error) {
		products, _, err := readAlone(workbookOf(t, headerRow+`<row r="2">`+teapot+`</row>`+rest, sharedStrings), Options{})
		return products, err
	}
	products, err := read(`<row r="1048575" ht="12.8"/><row r="1048576"><c r="A1048576" s="1"/></row>`)
	if err != nil || len(products) != 1 {
		t.Errorf("got %d products, %v; want the one", len(products), err)
	}
	for name, rest := range map[string]string{
		"a product beyond the limit": `<row r="1048576">` + teapot + `</row>`,
		"too many empty rows":        strings.Repeat("<row/>", maxRows),
	} {
		if _, err := read(rest); domain.CodeOf(err) != domain.TooLarge {
			t.Errorf("%s: got %v, want a refusal of its size", name, err)
		}
	}
}
