package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// wooExport is a full export whose header is in no known language. The extra columns follow the fixed ones.
func wooExport(absent ...string) string {
	var file strings.Builder
	write := func(cells map[string]string, blank, extra string) {
		for name := range strings.FieldsSeq(wooOrder) {
			if !slices.Contains(absent, name) {
				fmt.Fprintf(&file, `"%s",`, cmp.Or(cells[name], blank))
			}
		}
		file.WriteString(extra + "\n")
	}
	product := func(cells map[string]string, extra string) {
		maps.Copy(cells, map[string]string{
			"visibility": "visible", "tax-status": "taxable", "in-stock": "1", "backorders": "0", "sold-singly": "0", "reviews": "1", "position": "0",
		})
		write(cells, "", extra)
	}
	write(nil, "列", "下载 1 名称,下载 1 URL,属性 1 名称,属性 1 值,属性 1 可见,属性 1 全局,属性 1 默认")
	product(map[string]string{
		"id": "7", "type": "variable", "title": "Salt &amp; Pepper", "description": `[box]Fine [new].[/box][gallery ids=1]`,
		"pictures": `https://a.example/1\,2.jpg, https://a.example/3.jpg`,
	}, `,,Size,"1\,5 l",1,0,`)
	product(map[string]string{"type": "variation", "sku": "S1", "stock": "4", "sale-price": "1", "price": "2,5", "parent": "id:7"}, `,,Size,"1\,5 l",,0,`)
	product(map[string]string{"type": "variation", "price": "3"}, "")
	return file.String()
}

func TestWhichColumnIsWhich(t *testing.T) {
	const (
		salt     = "Salt & Pepper|Fine [new].|1,5 l|S1|250|4|2"
		listings = "TITLE,PRICE,QUANTITY,IMAGE1,IMAGE2\nMug,2,9,https://a.example/1,https://a.example/2\n"
		foreign  = "Liste, Mai\n\nWare;Text;Farbe;Größe;Preis;Rest\nMug;<p>big, red, nice, and, fine</p>;Red;S;2,50;9\n"
	)
	for name, c := range map[string]struct{ file, columns, want string }{
		"a translated export":    {"Products\n" + wooExport(), "", salt},
		"an older one":           {wooExport("gtin"), "", salt},
		"the oldest":             {wooExport("gtin", "low-stock"), "", salt},
		"one that lacks columns": {wooExport("tags"), "", "no header that the shop knows"},
		"some of its columns": {"Art,Nr,Titel,Preis,Eltern\nvariable,A,Hat,,\nvariation,B,,2,A\n",
			"type=Art,sku=Nr,title=Titel,price=Preis,parent=Eltern", "Hat|||B|200|0|0"},
		"archived in Shopify": {"Handle,Title,Option1 Value,Variant Price,Status\na,A,S,1,archived\na,,M,x,\nb,B,S,2,draft\n", "", "B||S||200|0|0"},

		"stock and pictures left out": {listings, "", "stock and pictures in columns that would be left out: QUANTITY, IMAGE1, IMAGE2"},
		"only the stock given":        {listings, "stock=quantity", "have pictures in"},
		"both given":                  {listings, "stock=#3, pictures=Image*", "Mug||||200|9|2"},
		"both waived":                 {listings, "stock=,pictures=", "Mug||||200|0|0"},
		"a picture far down":          {"title,price,extra\n" + strings.Repeat("A,1,\n", 99) + "B,1,https://a.example/b.png", "", "left out: extra"},
		"harmless columns":            {"title,price,grams,min qty,link,image alt\nA,1,500,2,https://a.example/a,A mug.", "", "A||||100|0|0"},

		"an unknown layout":     {foreign, "", "say which column is which"},
		"its stock by any name": {foreign, "title=Ware,price=Preis", "left out: Rest"},
		"all of it given":       {foreign, "title=Ware,description=Text,variant=Farbe,variant=Größe,price=#5,stock=Rest", "Mug|big, red, nice, and, fine|Red / S||250|9|0"},
		"no price given":        {foreign, "title=Ware", "no Price column in its header, row 3"},
		"no such column":        {foreign, "title=#7", `"#7", which is not in the header`},
		"no such meaning":       {foreign, "cost=Preis", `"cost=Preis" is not`},
		"two for one":           {listings, "title=IMAGE*", "gives 2 columns for title"},
		"one of two chosen":     {"title,price,Price\nA,1,2", "price=#3", "A||||200|0|0"},
	} {
		products, _, err := readAlone([]byte(c.file), Options{Columns: c.columns})
		var lines []string
		for _, p := range products {
			for _, v := range p.variants {
				lines = append(lines, fmt.Sprintf("%s|%s|%s|%s|%d|%d|%d", p.title, p.description, v.name, v.sku, v.price, v.stock, len(p.pictures)))
			}
		}
		if got := strings.Join(lines, "\n"); err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}
