package web_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"seckill/domain"
	"seckill/web"
)

// maxCompressedBytes keeps the sale page quick to load on a slow phone.
const maxCompressedBytes = 40_000

func newSite(t *testing.T) *web.Site {
	t.Helper()
	site, err := web.New()
	if err != nil {
		t.Fatal(err)
	}
	return site
}

// served returns every asset by its address, as a browser gets it.
func served(t *testing.T) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	for name, asset := range newSite(t).Assets() {
		content, err := asset()
		if err != nil {
			t.Fatal(err)
		}
		files[name] = content
	}
	return files
}

// sources returns every asset by its address, as it is written.
func sources(t *testing.T) map[string][]byte {
	t.Helper()
	site, files := newSite(t), map[string][]byte{}
	for name := range site.Assets() {
		content, err := os.ReadFile(path.Join("assets", strings.TrimPrefix(name, "/assets/"+site.Version())))
		if err != nil {
			t.Fatal(err)
		}
		files[name] = content
	}
	return files
}

func salePage(t *testing.T, stock int64) string {
	t.Helper()
	shop := domain.Shop{Brand: domain.Brand{Name: "Shop"}, Currency: "USD", CurrencyDigits: 2, PublicURL: "https://shop.example"}
	page, err := newSite(t).Sale(shop, &domain.Sale{
		ID:      7,
		Rules:   domain.Rules{Paused: stock == 0},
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
	assets := sources(t)
	for name, content := range assets {
		for _, match := range imports.FindAllSubmatch(content, -1) {
			if target := path.Join(path.Dir(name), string(match[1])); assets[target] == nil {
				t.Errorf("%s imports %s, which is not served", name, target)
			}
		}
	}
}

func TestSalePageLoadsOneSmallScript(t *testing.T) {
	page, assets := salePage(t, 5), served(t)
	if scripts := strings.Count(page, "<script"); scripts != 1 {
		t.Errorf("the page has %d scripts", scripts)
	}
	names := regexp.MustCompile(`/assets/[^"]+`).FindAllString(page, -1)
	for _, language := range languageFolders() {
		var compressed bytes.Buffer
		for _, name := range append(slices.Clone(names), path.Join("/assets", newSite(t).Version(), "words", language, "shop.js")) {
			if assets[name] == nil || bytes.Contains(assets[name], []byte(`from"`)) {
				t.Errorf("%s is not served, or imports another file", name)
			}
			writer := gzip.NewWriter(&compressed)
			if _, err := writer.Write(assets[name]); err != nil {
				t.Fatal(err)
			}
			if err := writer.Close(); err != nil {
				t.Fatal(err)
			}
		}
		t.Logf("%d bytes compressed in %s", compressed.Len(), language)
		if compressed.Len() > maxCompressedBytes {
			t.Errorf("the sale page in %s is over %d bytes compressed", language, maxCompressedBytes)
		}
	}
}
