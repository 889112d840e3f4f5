package web_test

import (
	"bytes"
	"compress/gzip"
	"path"
	"regexp"
	"strings"
	"testing"

	"seckill/domain"
	"seckill/web"
)

// maxCompressedBytes keeps the sale page quick to load on a slow phone.
const maxCompressedBytes = 50_000

func newSite(t *testing.T) *web.Site {
	t.Helper()
	site, err := web.New()
	if err != nil {
		t.Fatal(err)
	}
	return site
}

func salePage(t *testing.T, stock int64) string {
	t.Helper()
	shop := domain.Shop{Brand: domain.Brand{Name: "Shop"}, Currency: "USD", CurrencyDigits: 2, PublicURL: "https://shop.example"}
	page, err := newSite(t).Sale(shop, &domain.Sale{
		ID:      7,
		Paused:  stock == 0,
		Product: &domain.Product{Title: `<b>"Tea"`, Description: "Green\nand hot", Pictures: []string{"/pictures/a.jpg"}},
		Items:   []*domain.Item{{Price: 2500, ListPrice: 2500}, {Price: 1999, ListPrice: 5000, Stock: stock}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestSalePageDescribesTheSaleWithoutJavaScript(t *testing.T) {
	page := salePage(t, 5)
	for _, want := range []string{
		`<h1>&lt;b&gt;&#34;Tea&#34;</h1>`,
		`<strong>$19.99</strong> <s>$50.00</s>`,
		`<img class="picture" src="/pictures/a.jpg"`,
		`content="Green and hot"`,
		`property="og:url" content="https://shop.example/sales/7"`,
		`property="og:image" content="https://shop.example/pictures/a.jpg"`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s:\n%s", want, page)
		}
	}
}

func TestSalePageHoldsNeitherStockNorState(t *testing.T) {
	if salePage(t, 5) != salePage(t, 0) {
		t.Error("the page changed with the sale's stock and state")
	}
}

func TestEveryImportedModuleIsAnAsset(t *testing.T) {
	imports := regexp.MustCompile(`(?:from |import\()"(\.[^"]+)"`)
	assets := newSite(t).Assets()
	for name, content := range assets {
		for _, match := range imports.FindAllSubmatch(content, -1) {
			if target := path.Join(path.Dir(name), string(match[1])); assets[target] == nil {
				t.Errorf("%s imports %s, which is not served", name, target)
			}
		}
	}
}

// saleFiles returns the sale page, the assets that it names, and all that they and its view
// import. With onDemand, that includes what only some sales load.
func saleFiles(t *testing.T, onDemand bool) map[string][]byte {
	t.Helper()
	site, page := newSite(t), salePage(t, 5)
	assets, files := site.Assets(), map[string][]byte{"page": []byte(page)}
	imports := regexp.MustCompile(`(from |[^{]import\()"(\.[^"]+)"`)
	var load func(name string)
	load = func(name string) {
		if files[name] = assets[name]; files[name] == nil {
			t.Fatalf("%s is not served", name)
		}
		for _, match := range imports.FindAllSubmatch(files[name], -1) {
			// The router names every page's view.
			wanted := string(match[1]) == "from " || onDemand && path.Base(name) != "main.js"
			if target := path.Join(path.Dir(name), string(match[2])); wanted && files[target] == nil {
				load(target)
			}
		}
	}
	for _, name := range regexp.MustCompile(`/assets/[^"]+`).FindAllString(page, -1) {
		load(name)
	}
	load("/assets/" + site.Version() + "/views/sale.js")
	return files
}

func TestAPlainSaleLoadsNothingOfDrops(t *testing.T) {
	for name := range saleFiles(t, false) {
		if strings.Contains(name, "/drop/") {
			t.Errorf("every sale page loads %s", name)
		}
	}
}

func TestSalePageStaysSmallAndLoadsNoOtherPage(t *testing.T) {
	var compressed bytes.Buffer
	for name, content := range saleFiles(t, true) {
		if strings.Contains(name, "/checkout/") || strings.Contains(name, "/account/") {
			t.Errorf("the sale page loads %s", name)
		}
		writer := gzip.NewWriter(&compressed)
		if _, err := writer.Write(content); err != nil {
			t.Fatal(err)
		}
		if err := writer.Close(); err != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%d bytes compressed", compressed.Len())
	if compressed.Len() > maxCompressedBytes {
		t.Errorf("the sale page is over %d bytes compressed", maxCompressedBytes)
	}
}
