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
const maxCompressedBytes = 50_000

var languages = []string{"en", "zh"}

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

// saleFiles returns the sale page, the assets that it names, and all that they and its view
// import in a language. With onDemand, that includes what only some sales load.
func saleFiles(t *testing.T, language string, onDemand bool) map[string][]byte {
	t.Helper()
	site, page := newSite(t), salePage(t, 5)
	assets, files := sources(t), map[string][]byte{"page": []byte(page)}
	imports := regexp.MustCompile(`(from |(?:await|=>|=) import\()"(\.[^"]+)"`)
	words := regexp.MustCompile(`loadWords\("(\w+)"\)`)
	folder := "/assets/" + site.Version()
	var load func(name string)
	load = func(name string) {
		if files[name] = assets[name]; files[name] == nil {
			t.Fatalf("%s is not served", name)
		}
		if match := words.FindSubmatch(files[name]); match != nil {
			load(path.Join(folder, "words", language, string(match[1])+".js"))
		}
		for _, match := range imports.FindAllSubmatch(files[name], -1) {
			// The router names every page's view, and a page loads one.
			wanted := string(match[1]) == "from " || onDemand && path.Base(name) != "main.js"
			if target := path.Join(path.Dir(name), string(match[2])); wanted && files[target] == nil {
				load(target)
			}
		}
	}
	for _, name := range regexp.MustCompile(`/assets/[^"]+`).FindAllString(page, -1) {
		load(name)
	}
	load(folder + "/views/sale.js")
	return files
}

func TestAPlainSaleLoadsNothingOfDrops(t *testing.T) {
	for name := range saleFiles(t, "en", false) {
		if strings.Contains(name, "/drop") {
			t.Errorf("every sale page loads %s", name)
		}
	}
}

func TestSalePageStaysSmallAndLoadsNoOtherPage(t *testing.T) {
	minified := served(t)
	for _, language := range languages {
		var compressed bytes.Buffer
		for name, content := range saleFiles(t, language, true) {
			if strings.Contains(name, "/checkout") || strings.Contains(name, "/account") || strings.Contains(name, "/console") {
				t.Errorf("the sale page loads %s", name)
			}
			if name != "page" {
				content = minified[name]
			}
			writer := gzip.NewWriter(&compressed)
			if _, err := writer.Write(content); err != nil {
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

// keys lists the keys of a file of words in order, each with those that hold it, as in "sale.states.open".
func keys(source []byte) (paths []string) {
	// Comments and strings are matched so that nothing in them is taken for a key.
	tokens := regexp.MustCompile(`//.*|/\*.*\*/|"[^"]*"|` + "`[^`]*`" + `|(\w+): ({)?|(})`)
	var open []string
	for _, token := range tokens.FindAllStringSubmatch(string(source), -1) {
		key, opens, closes := token[1], token[2] != "", token[3] != ""
		if key != "" {
			paths = append(paths, strings.Join(append(slices.Clone(open), key), "."))
		}
		if opens {
			open = append(open, key)
		}
		if closes && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	return paths
}

func TestEveryLanguageHasTheSameKeys(t *testing.T) {
	all := map[string][]string{}
	for name, content := range sources(t) {
		if _, file, ok := strings.Cut(name, "/words/"); ok {
			language, part := path.Split(file)
			for _, key := range keys(content) {
				all[part+" "+key] = append(all[part+" "+key], language)
			}
		}
	}
	if all["shop.js sale.states.open"] == nil {
		t.Fatalf("the keys were misread: %v", all)
	}
	for key, found := range all {
		if len(found) != len(languages) {
			t.Errorf("%s is only in %v", key, found)
		}
	}
}
