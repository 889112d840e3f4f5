package importer

import (
	"bytes"
	"encoding/csv"
	"strings"
	"testing"
	"unicode/utf8"

	"seckill/domain"
)

// readFile is an import up to the point where it needs the database.
func readFile(file []byte) ([]*product, error) {
	text, err := readText(bytes.NewReader(file), int64(len(file)), "")
	if err != nil {
		return nil, err
	}
	report := &Report{}
	products, err := readProducts(text, domain.Shop{Currency: "USD", CurrencyDigits: 2}, report, func(float64) {})
	if err != nil {
		return nil, err
	}
	for _, notes := range []*Notes{&report.faults, &report.Skipped, &report.Notices} {
		notes.tidy()
	}
	return products, report.faults.refusal()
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
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		products, err := readFile(file)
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
	})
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

// Text that the catalog allows comes back from a file as it went in.
func FuzzFileRoundTrip(f *testing.F) {
	f.Add("Kettle", "Boils, \"fast\".\n\n<b>1 l</b>", "K-1", uint8(0))
	f.Add("=1+1", "'quoted", "-007", uint8(1))
	f.Add("水壶", "a;b|c\td", "", uint8(2))
	f.Fuzz(func(t *testing.T, title, description, sku string, separator uint8) {
		// CSV itself turns CR LF into LF.
		if !utf8.ValidString(title+" "+description+" "+sku) || strings.Contains(description, "\r\n") ||
			domain.CheckLine("", &title, 1, domain.MaxTitleLength) != nil || domain.CheckLine("", &sku, 0, domain.MaxSKULength) != nil ||
			domain.CheckText("", &description, 0, domain.MaxDescriptionLength) != nil {
			t.Skip()
		}
		var file bytes.Buffer
		w := csv.NewWriter(&file)
		w.Comma = rune(",;\t|"[separator%4])
		row := []string{domain.ForSpreadsheet(title), domain.ForSpreadsheet(description), domain.ForSpreadsheet(sku), "19.99", "3"}
		if err := w.WriteAll([][]string{{"title", "description", "sku", "price", "stock"}, row}); err != nil {
			t.Fatal(err)
		}

		products, err := readFile(file.Bytes())
		if err != nil || len(products) != 1 || len(products[0].variants) != 1 {
			t.Fatalf("%q gives %d products, %v", &file, len(products), err)
		}
		p, v := products[0], products[0].variants[0]
		if p.title != title || p.description != description || v.sku != sku || v.price != 1999 || v.stock != 3 {
			t.Fatalf("%q gives %+v with %+v", &file, *p, *v)
		}
	})
}
