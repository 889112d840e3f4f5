package tests

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"

	"seckill/internal/testkit"
)

const (
	shopifyFile = `Handle,Title,Body (HTML),Option1 Name,Option1 Value,Option2 Value,Variant SKU,Variant Inventory Qty,Variant Price,Image Src
tee,Tee,"<p>Soft &amp; light.</p><script>alert(1)</script>
<ul><li>Cotton</li><li onclick=""x()"">Red</li></ul>",Size,S,Red,'001,3,19.99,https://pictures.example/tee.jpg
TEE,,,,M,Red,'002,-2,19.99,
tee,,,,,,,,,https://pictures.example/back.jpg
cap,Cap,,Title,Default Title,,,,8.20,http://pictures.example/cap.jpg
`
	wooFile = "\uFEFF" + `ID,Type,SKU,Name,Description,Stock,Regular price,Images,Parent,Attribute 1 value(s)
3,variation,hat-s,Hat - S,,4,12,,hat,S
1,variable,hat,Hat,Warm.\nWool.,,,"https://pictures.example/1.jpg, https://pictures.example/2.jpg",,"S, M"
2,"simple, virtual",song,Song,,,1.5,,,Loud
4,grouped,set,Set,,,,,,
5,variation,,Hat - M,,6,13,,id:1,M
`
	ownFile = "title,variant,sku,price,stock\nMug,Blue,M-1,1299.50,1200\nMug,绿色,M-2,8.20,0\n"
)

type importNote struct {
	Rows   []int
	Column string
}

type importReport struct {
	Products, Variants, Stock             int
	NewVariants                           int `json:"new_variants"`
	ChangedProducts                       int `json:"changed_products"`
	ChangedVariants                       int `json:"changed_variants"`
	Skipped, Notices, Differences, Errors []importNote
}

func upload(shop *testkit.Shop, query, file string) *testkit.Answer {
	return shop.Admin.With("Content-Type", "text/csv").Post("/admin/imports"+query, file)
}

func imported(shop *testkit.Shop, file string) importReport {
	return testkit.Read[importReport](upload(shop, "", file).Want(http.StatusCreated))
}

// catalogOf writes the catalog, oldest first, a variant to a line.
func catalogOf(shop *testkit.Shop) (lines []string) {
	for _, p := range slices.Backward(testkit.ReadAll[testkit.Product](shop.Admin, "/admin/products")) {
		for _, v := range p.Variants {
			lines = append(lines, fmt.Sprintf("%s|%s|%s|%d|%d|%s|%d", p.Title, v.Name, v.SKU, v.Price, v.Stock, p.Description, len(p.Pictures)))
		}
	}
	return lines
}

func placesOf(notes []importNote) (places []string) {
	for _, note := range notes {
		places = append(places, fmt.Sprint(note.Rows, " ", note.Column))
	}
	slices.Sort(places)
	return places
}

func TestShopifyAndWooCommerceExportsComeAcrossOnce(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		preview := testkit.Read[importReport](upload(shop, "?dry_run=true", shopifyFile).Want(http.StatusOK))
		testkit.Equal(t, "totals", []int{preview.Products, preview.Variants, preview.Stock}, []int{2, 3, 3})
		testkit.Equal(t, "notices", placesOf(preview.Notices), []string{"[3] Variant Inventory Qty", "[5] Variant Inventory Qty"})
		testkit.Equal(t, "skipped", placesOf(preview.Skipped), []string{"[5] Image Src"})
		testkit.Equal(t, "the catalog after a preview", catalogOf(shop), nil)

		imported(shop, shopifyFile)
		testkit.Equal(t, "skipped", placesOf(imported(shop, wooFile).Skipped), []string{"[5] Type"})
		for _, file := range []string{shopifyFile, wooFile} {
			again := imported(shop, file)
			testkit.Equal(t, "changes", []int{again.NewVariants, again.ChangedProducts, again.ChangedVariants, len(again.Differences)}, []int{0, 0, 0, 0})
		}
		const tee = "Soft & light.\n\n• Cotton\n• Red"
		testkit.Equal(t, "catalog", catalogOf(shop), []string{
			"Tee|S / Red|001|1999|3|" + tee + "|2", "Tee|M / Red|002|1999|0|" + tee + "|2", "Cap|||820|0||0",
			"Hat|S|hat-s|1200|4|Warm.\nWool.|2", "Hat|M||1300|6|Warm.\nWool.|2", "Song||song|150|0||0",
		})
		testkit.Equal(t, "found by SKU", len(testkit.ReadAll[testkit.Product](shop.Admin, "/admin/products?q=hat-s")), 1)
		testkit.Equal(t, "found by title", len(testkit.ReadAll[testkit.Product](shop.Admin, "/admin/products?q=A")), 2)
	})
}

func TestFilesAsPeopleSaveThemGiveTheSameCatalog(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	imported(shop, ownFile)
	gbk, err := simplifiedchinese.GBK.NewEncoder().String(ownFile)
	testkit.Must(t, err)
	for name, file := range map[string]string{
		"semicolons":    "title;variant;sku;price;stock\nMug;Blue;M-1;1.299,50;1.200\nMug;绿色;M-2;8,2;0\n",
		"CR":            strings.ReplaceAll(ownFile, "\n", "\r"),
		"full width":    strings.ReplaceAll(ownFile, "8.20", "８．２０"),
		"tabs":          strings.ReplaceAll(ownFile, ",", "\t"),
		"BOM and CRLF":  "\uFEFF" + strings.ReplaceAll(ownFile, "\n", "\r\n"),
		"header case":   strings.Replace(ownFile, "title,variant,sku,price,stock", " TITLE ,Variant,S.K.U.,Price,STOCK,notes", 1),
		"title rows":    "Spring \"list\", 2027\n\n,,,\n" + strings.ReplaceAll(ownFile, "\n", "\n\n,,,,\n"),
		"typed amounts": "title,variant,sku,price,stock\nMug, Blue ,M-1,\"$1,299.50\",\"1,200\"\nMug,绿色,M-2,8.200 USD,0.0\n",
		"?encoding=GBK": gbk,
	} {
		query := map[bool]string{true: name}[name[0] == '?']
		got := testkit.Read[importReport](upload(shop, query, file).Want(http.StatusCreated))
		testkit.Equal(t, name, []int{got.Variants, got.Stock, got.NewVariants, len(got.Differences)}, []int{2, 1200, 0, 0})
	}
	testkit.Equal(t, "catalog", catalogOf(shop), []string{"Mug|Blue|M-1|129950|1200||0", "Mug|绿色|M-2|820|0||0"})

	for cause, file := range map[string]string{
		"not UTF-8": gbk, "workbook": "PK\x03\x04 sheet", "no header": "a,b\n1,2\n", "no products": "title,price\n",
		"two columns": "title,price,Price\nA,1,2\n", "thousands or decimals": "title;price\nA;1.299\n",
	} {
		upload(shop, "", file).Invalid(cause)
	}
	upload(shop, "?encoding=klingon", ownFile).Invalid("must name an encoding")
	upload(shop, "", "title,price\n"+strings.Repeat("\n", 200_000)+"A,1\n").Refused("too_large")
}

func TestAFaultyFileNamesEveryRowAndColumnAndStoresNothing(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		imported(shop, "handle,title,sku,price\na,A,A-1,1\nb,B,B-1,1\n")
		before := catalogOf(shop)
		file := "Handle,Title,SKU,Price,Stock\ngood,\"Two\nlines\",,1,1\n\nc,C,,1.999,1\nd,D,,,many\ne,,,1,1\na,A,B-1,1,1\nf,F,,1,1,extra\ng,G \"x\",,1,1\n"
		var refusal importReport
		testkit.Must(t, json.Unmarshal(upload(shop, "", file).Refused("invalid_request").Body, &refusal))
		testkit.Equal(t, "errors", placesOf(refusal.Errors), []string{"[4] Price", "[5] Price", "[5] Stock", "[6] Title", "[7] SKU", "[8] Stock", "[9] Title"})
		testkit.Equal(t, "catalog", catalogOf(shop), before)

		clash := imported(shop, "title,variant,sku,price\nX,S,X-1,1\nX,M,X-1,1\nX,S,,2\n")
		testkit.Equal(t, "clashes", placesOf(clash.Notices), []string{"[2 3 4] stock", "[2 3] sku", "[2 4] variant"})
		slip := imported(shop, "handle,title,price,stock\ny,Y,1,1\ny.,Y,1,1\n")
		testkit.Equal(t, "a slip in a handle", placesOf(slip.Notices), []string{"[2 3] handle"})
	})
}

func TestFaultyRowsAreSkippedOnlyOnRequest(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	imported(shop, "title,sku,price\nOld,OLD,1\n")
	const file = "Handle,Title,Option1 Value,Variant SKU,Variant Price,Variant Inventory Qty\n" +
		"tee,Tee,S,T-S,,1\ntee,,M,T-M,5,2\nnameless,,S,,5,1\nnameless,,M,,5,1\nold,Old,,OLD,1,0\nmug,Mug,S,OLD2,3,4,extra\nTotal,,,,19,9\n"
	upload(shop, "", file).Invalid("skip_faulty=true")
	upload(shop, "?skip_faulty=yes", file).Invalid("skip_faulty")
	preview := testkit.Read[importReport](upload(shop, "?skip_faulty=true&dry_run=true", file).Want(http.StatusOK))
	testkit.Equal(t, "skipped", placesOf(preview.Skipped), []string{"[2] Variant Price", "[4 5] Title", "[7] Variant Inventory Qty", "[8] Handle"})
	testkit.Equal(t, "variants and units", []int{preview.Variants, preview.Stock}, []int{2, 2})

	path := filepath.Join(t.TempDir(), "products.csv")
	testkit.Must(t, os.WriteFile(path, []byte(file), 0o600))
	wantText(t, shop.Run("import", path, "--skip-faulty"), `Row 2, column "Variant Price": The price is missing.`, "totals row")
	testkit.Equal(t, "catalog", catalogOf(shop), []string{"Old||OLD|100|0||0", "Tee|M|T-M|500|2||0"})
}

func TestAFileThatWouldLoseStockWaitsForItsColumns(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	const file = "Title,Price,Quantity,Photo\nMug,2,9,https://pictures.example/mug.jpg\n"
	var refusal struct{ Columns []map[string]string }
	testkit.Must(t, json.Unmarshal(upload(shop, "", file).Refused("invalid_request").Body, &refusal))
	testkit.Equal(t, "third column", refusal.Columns[2], map[string]string{"name": "Quantity", "example": "9", "meaning": "", "suggestion": "stock"})
	upload(shop, "?dry_run=true&columns=stock=,pictures=", file).Want(http.StatusOK)

	path := filepath.Join(t.TempDir(), "products.csv")
	testkit.Must(t, os.WriteFile(path, []byte(file), 0o600))
	wantFailure(t, shop, "would be left out: Quantity, Photo", "import", path, "--skip-faulty")
	testkit.Equal(t, "catalog", catalogOf(shop), nil)
	shop.Run("import", path, "--columns", "stock=Quantity,pictures=#4")
	testkit.Equal(t, "catalog", catalogOf(shop), []string{"Mug|||200|9||1"})
}

func TestNewProductsGetHandlesFromTheirTitles(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		made := testkit.Crowd(4, func(i int) *testkit.Answer {
			return shop.Admin.On(i).Post("/admin/products", JSON{"title": "Tea Pot!", "variants": []JSON{{"price": 1}}})
		})
		testkit.Equal(t, "made at once", made.Tally(), Tally{testkit.Created: 4})
		imported(shop, "handle,title,price\n,tea pot,1\ntea-pot-5,Other,1\n,007,1\n,茶杯 🎉,1\n,🎉,1\n")
		testkit.Equal(t, "handles", cells(t, shop, "SELECT handle FROM products ORDER BY handle"),
			[]string{"product", "product-007", "tea-pot", "tea-pot-2", "tea-pot-3", "tea-pot-4", "tea-pot-5", "tea-pot-6", "茶杯"})
	}, testkit.Instances(2))
}

func TestAnImportRefusesWhatASpreadsheetHasRuined(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	imported(shop, "handle,title,sku,price\n3771770000123456789,A,00123,1\nb,B,4006381333931,1\nc,C,12345678901234567890,1\nd,D,1.50,1\n")
	before := catalogOf(shop)
	for row, cause := range map[string]string{
		"3.77177E+18,A,00123":         `Row 2, column "handle": The handle "3.77177e+18" is in exponent form`,
		"3771770000123450000,A,00123": `is the shop's "3771770000123456789"`,
		"3771770000123456789,A,123":   `Row 2, column "sku": The SKU "123" is the shop's "00123"`,
		`b,B,"4,00638E+12"`:           "Format the column as text",
		"c,C,12345678901234600000":    "zeros or last digits",
		"d,D,1.5":                     `is the shop's "1.50"`,
	} {
		upload(shop, "", "handle,title,sku,price\n"+row+",1\n").Invalid(cause)
	}
	testkit.Equal(t, "catalog", catalogOf(shop), before)
	testkit.Equal(t, "new beside the old", imported(shop, "title,sku,price\nA,00123,1\nE,123,1\n").NewVariants, 1)

	shop.Admin.Post("/admin/products", JSON{"title": "F", "variants": []JSON{{"sku": "1E+15", "price": 1}}}).Want(http.StatusCreated)
	testkit.Equal(t, "differences of the export", len(imported(shop, shop.Run("export", "products")).Differences), 0)
}

func TestAnEditedWorkbookComesBack(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	long := strings.Repeat("x", 40_000)
	imported(shop, "title,description,sku,price,stock\n=Mug,"+long+",00123,2.50,3\n")
	book, err := excelize.OpenReader(bytes.NewReader(shop.Admin.Get("/admin/exports/products?format=xlsx").Want(http.StatusOK).Body))
	testkit.Must(t, err)
	testkit.Must(t, book.SetCellValue("Products", "F2", 0.1+2.7))
	testkit.Must(t, book.SetSheetRow("Products", "B4", &[]any{"Cup", nil, nil, 4006381333931, 4, 5}))
	testkit.Must(t, book.SetSheetRow("Products", "A5", &[]any{"Total", nil, nil, nil, nil, 6.8, 8}))
	file, err := book.WriteToBuffer()
	testkit.Must(t, err)

	report := imported(shop, file.String())

	testkit.Equal(t, "differences and skipped", placesOf(append(report.Differences, report.Skipped...)), []string{"[2] price", "[5] handle"})
	testkit.Equal(t, "catalog", catalogOf(shop), []string{"=Mug||00123|280|3|" + long + "|0", "Cup||4006381333931|400|5||0"})
}

func TestAnImportSetsStockOnlyOnNewVariantsAndLeavesASaleAlone(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		imported(shop, "title,sku,price,stock\nOn sale,A,10,5\nResting,B,10,5\n")
		product := testkit.ReadAll[testkit.Product](shop.Admin, "/admin/products?q=A")[0]
		sale := shop.Admin.Post("/admin/sales", testkit.SaleRequest(product, 3)).Want(http.StatusCreated).Sale()
		shop.Shopper().Buy(sale, nil).Want(http.StatusCreated)

		report := imported(shop, "title,variant,sku,price,stock\nRenamed,,A,20,9\nRested,,B,20,9\nRested,XL,C,30,7\n")
		testkit.Equal(t, "differences", placesOf(report.Differences), []string{"[2] price", "[2] stock", "[2] title", "[3] price", "[3] stock", "[3] title"})
		testkit.Equal(t, "catalog", catalogOf(shop), []string{"On sale||A|1000|2||0", "Rested||B|2000|5||0", "Rested|XL|C|3000|7||0"})
		testkit.Equal(t, "left in the sale", shop.Left(sale), 2)
	})
}

func TestOurExportImportsAgainUnchanged(t *testing.T) {
	t.Parallel()
	shop, other := testkit.Embedded(t), testkit.Embedded(t)
	imported(shop, shopifyFile)
	for i, text := range []string{"=1+1", `'@"quoted", <script>`, "茶杯 🎉", "-5"} {
		variants := []JSON{{"name": text, "sku": fmt.Sprint(text, i), "price": 820, "stock": i}, {"free": true}}
		shop.Admin.Post("/admin/products", JSON{"title": text, "description": text + "\n<b>bold</b>", "variants": variants}).Want(http.StatusCreated)
	}
	exported, path := shop.Run("export", "products"), filepath.Join(t.TempDir(), "products.csv")
	testkit.Equal(t, "the API's export", string(shop.Admin.Get("/admin/exports/products").Body), exported)
	wantNone(t, "export", exported, `"=1+1`, `"-5`)
	testkit.Must(t, os.WriteFile(path, []byte(exported), 0o600))

	var again importReport
	testkit.Must(t, json.Unmarshal([]byte(shop.Run("import", path, "--json")), &again))
	testkit.Equal(t, "variants, new ones, differences", []int{again.Variants, again.NewVariants, len(again.Differences)}, []int{11, 0, 0})
	again = imported(shop, shop.Run("export", "products", "--format", "xlsx"))
	testkit.Equal(t, "the same of the workbook", []int{again.Variants, again.NewVariants, len(again.Differences)}, []int{11, 0, 0})
	other.Run("import", path, "--dry-run")
	testkit.Equal(t, "after a dry run", catalogOf(other), nil)
	other.Run("import", path)
	testkit.Equal(t, "another shop's export", other.Run("export", "products"), exported)
	testkit.Equal(t, "another shop's catalog", catalogOf(other), catalogOf(shop))

	testkit.Must(t, os.Truncate(path, 64<<20+1))
	wantFailure(t, shop, "at most 64 MiB", "import", path)
}

func TestALargeImportWaitsForAnEmbeddedShopsSaleToPause(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale, file := shop.NewSale(Plan{}), "title,price\n"
	for i := range 2501 {
		file += fmt.Sprint(i, ",1\n")
	}
	upload(shop, "", file).Refused("invalid_state")
	shop.Admin.Post(sale.AdminPath()+"/pause", nil).Want(http.StatusOK)
	testkit.Equal(t, "new variants", imported(shop, file).NewVariants, 2501)
	testkit.Equal(t, "stored", shop.Number("SELECT COUNT(*) FROM variants"), 2502)
}
