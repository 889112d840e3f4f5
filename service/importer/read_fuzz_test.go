package importer

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"seckill/domain"
	"seckill/service/sheet"
)

// readAlone is an import into an empty shop, up to the point where it needs the database.
func readAlone(file []byte, options Options) ([]*product, *Report, error) {
	report := &Report{}
	options.Progress = func(string, float64) {}
	r, err := readFile(file, domain.Shop{Currency: "USD", CurrencyDigits: 2}, report, options)
	if err != nil {
		return nil, report, err
	}
	empty, err := loadStored(func(func(*domain.Product) error) error { return nil }, r.products)
	if err != nil {
		return nil, report, err
	}
	products := r.checked(empty)
	return products, report, report.finish(options.SkipFaulty)
}

// A file is refused as the sender's fault, or gives only what the catalog can store.
func FuzzFile(f *testing.F) {
	for _, file := range []string{
		"title,price\nKettle,19.99\n",
		"\uFEFFStock list\n\nTitle;Variant;SKU;Price;Stock\nMug;Red;M1;1.299,50;3\nMug;Blue;M1;$5;-2\n",
		"title\tprice\tpictures\r\n\"Tea\r\npot\"\t1\thttps://example.com/a.jpg\r\n",
		"Handle,Title,Body (HTML),Option1 Value,Variant SKU,Variant Price,Image Src\nk,Kettle,<p>Hot &amp; <li>fast,Default Title,'01,5,\nk,,,,,,https://example.com/k.jpg\n",
		"ID,Type,SKU,Name,Regular price,Stock,Parent,Attribute 1 value(s)\n1,variable,K,Kettle,,,,\n2,variation,K1,,5,parent,id:1,Red\n3,simple,K,Mug,2,1,,\n",
		"title,price\n\"Kettle,1\nMug,2,3\n",
		"PK\x03\x04",
	} {
		f.Add([]byte(file), false)
		f.Add([]byte(file), true)
	}
	f.Fuzz(checkFile)
}

// The parts are fuzzed, since a change to the archive's own bytes would only break its checksums.
func FuzzWorkbook(f *testing.F) {
	f.Add(headerRow+`<row r="3"><c t="s"><v>2</v></c><c r="B3"><v>19.989999999999998</v></c><c t="inlineStr"><is><t>_x0041_</t></is></c></row>`, sharedStrings)
	f.Add(headerRow+`<row><c t="b"><v>1</v></c><c t="str"><f>1+1</f><v>2</v></c><c r="XFD2" t="e"><v>#N/A</v></c></row>`, sharedStrings)
	f.Fuzz(func(t *testing.T, rows, shared string) { checkFile(t, workbookOf(t, rows, shared), true) })
}

func checkFile(t *testing.T, file []byte, skipFaulty bool) {
	products, _, err := readAlone(file, Options{SkipFaulty: skipFaulty})
	if err != nil {
		if code := domain.CodeOf(err); code != domain.InvalidRequest && code != domain.TooLarge {
			t.Fatalf("got %v, want a refusal", err)
		}
		return
	}
	handles, skus := map[string]bool{}, map[string]bool{}
	for _, p := range products {
		if p.title == "" || !storable(p.title, domain.MaxTitleLength) || !storable(p.description, domain.MaxDescriptionLength) ||
			!unique(handles, p.handle) || len(p.variants) == 0 || len(p.pictures) > domain.MaxPictures {
			t.Fatalf("accepted the product %+v", *p)
		}
		checkVariants(t, p, skus)
	}
}

func checkVariants(t *testing.T, p *product, skus map[string]bool) {
	for _, v := range p.variants {
		if !storable(v.name, domain.MaxTitleLength) || !storable(v.sku, domain.MaxSKULength) || !unique(skus, v.sku) ||
			v.price < 0 || v.price > domain.MaxPrice || v.stock < 0 || v.stock > domain.MaxStock {
			t.Fatalf("accepted the variant %+v", *v)
		}
	}
}

func storable(text string, most int) bool {
	return utf8.ValidString(text) && !strings.ContainsRune(text, 0) && utf8.RuneCountInString(text) <= most
}

func unique(seen map[string]bool, key string) bool {
	fresh := key == "" || !seen[key]
	seen[key] = true
	return fresh
}

// Text that the catalog allows comes back from either export as it went in, and no piece of the CSV is a formula.
func FuzzFileRoundTrip(f *testing.F) {
	for _, format := range []bool{false, true} {
		f.Add("Kettle", "Boils, \"fast\".\n\n<b>1 l</b>\r_x0041_", "007", format)
		f.Add("=1+1", "'quoted;'=1, ''-2", "-007", format)
		f.Add("水壶;=1+1;x", "a;\"=b|@c\t +d\n-e\r＝f,=g", "", format)
	}
	f.Fuzz(func(t *testing.T, title, description, sku string, asWorkbook bool) {
		format := map[bool]sheet.Format{false: sheet.CSV, true: sheet.Workbook}[asWorkbook]
		// CSV itself turns CR LF into LF.
		if all := title + " " + description + " " + sku; !utf8.ValidString(all) || !format.Fits(all) || strings.Contains(description, "\r\n") ||
			domain.CheckLine("", &title, 1, domain.MaxTitleLength) != nil || domain.CheckLine("", &sku, 0, domain.MaxSKULength) != nil ||
			domain.CheckText("", &description, 0, domain.MaxDescriptionLength) != nil || domain.CheckNotExponent("", sku) != nil {
			t.Skip("no product can have this text")
		}
		var file bytes.Buffer
		if err := (sheet.Table{
			Name: "Products", Columns: []string{"title", "description", "sku", "price", "stock"}, Amounts: []string{"price", "stock"},
			Rows: func(add sheet.AddRow) error { return add(title, description, sku, "19.99", "3") },
		}).Write(t.Context(), format, &file); err != nil {
			t.Fatal(err)
		}
		for _, piece := range strings.FieldsFunc(file.String(), func(r rune) bool { return strings.ContainsRune(",;\t|\r\n", r) }) {
			if !asWorkbook && strings.IndexAny(strings.TrimLeft(piece, `" `), "=+-@＝＋－＠") == 0 {
				t.Fatalf("%q has the formula %q", &file, piece)
			}
		}

		products, _, err := readAlone(file.Bytes(), Options{})
		if err != nil || len(products) != 1 || len(products[0].variants) != 1 {
			t.Fatalf("got %d products, %v", len(products), err)
		}
		p, v := products[0], products[0].variants[0]
		if p.title != title || p.description != description || v.sku != sku || v.price != 1999 || v.stock != 3 {
			t.Fatalf("got %#v with %#v", *p, *v)
		}
	})
}
