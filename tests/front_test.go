package tests

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

type frontPage struct {
	Tabs     []struct{ ID string }
	Sections []struct {
		Page, Pages int
		Sales       []struct {
			ID       string
			Products []struct{ Stock, Allotted int }
		}
	}
}

func readFront(c *testkit.Client, query string) frontPage {
	return testkit.Read[frontPage](c.Get("/front-page" + query))
}

// outline gives each section's page, and each of its sales with the number of its rows.
func (f frontPage) outline() (parts []string) {
	for _, section := range f.Sections {
		parts = append(parts, fmt.Sprintf("page %d of %d", section.Page, section.Pages))
		for _, sale := range section.Sales {
			parts = append(parts, fmt.Sprintf("%s×%d", sale.ID, len(sale.Products)))
		}
	}
	return parts
}

func slotIn(wait time.Duration) JSON {
	start := time.Now().Add(wait)
	return JSON{"starts_at": start, "ends_at": start.Add(time.Hour)}
}

func TestTheFrontPageHasWhatIsOpenThenEachSlot(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		testkit.Equal(t, "an empty shop", readFront(shop.Guest, "").outline(), nil)
		far, near := shop.NewSale(Plan{Rules: slotIn(5 * time.Hour)}), shop.NewSale(Plan{Products: 2, Rules: slotIn(time.Hour)})
		single, many := shop.NewSale(Plan{Stock: []int{3, 4}}), shop.NewSale(Plan{Products: 22})
		paused, ended := shop.NewSale(Plan{}), shop.NewSale(Plan{})
		shop.Admin.Post(paused.AdminPath()+"/pause", nil).Want(http.StatusOK)
		shop.Admin.Post(ended.AdminPath()+"/end", nil).Want(http.StatusOK)

		opening := readFront(shop.Guest, "")
		testkit.Equal(t, "the opening view", opening.outline(), []string{"page 1 of 2", many.ID + "×20", "page 1 of 1", near.ID + "×2"})
		testkit.Equal(t, "tabs", len(opening.Tabs), 4)
		for query, want := range map[string][]string{
			"?tab=open&page=9":           {"page 2 of 2", many.ID + "×2", single.ID + "×1", paused.ID + "×1"},
			"?tab=" + opening.Tabs[2].ID: {"page 1 of 1", far.ID + "×1"},
			"?tab=ended":                 {"page 1 of 1", ended.ID + "×1"},
			"?tab=77&page=2":             opening.outline(),
		} {
			testkit.Equal(t, query, readFront(shop.Guest, query).outline(), want)
		}
		shop.Guest.Get("/front-page?page=0").Invalid("page")

		shop.Shopper().Buy(single, JSON{"variant_id": single.Items[0].VariantID}).Want(http.StatusCreated)
		awaitText(t, shop.Guest, "/api/v1/front-page?tab=open&page=2", `"stock":6,"allotted":7`)
		shop.Admin.Delete(near.AdminPath()).Want(http.StatusNoContent)
		testkit.Equal(t, "the next slot after a withdrawal", readFront(shop.Guest, "").outline()[3], far.ID+"×1")
	})
}

func TestTheListsPageThroughAnyNumberOfSales(t *testing.T) {
	t.Parallel()
	const sales = 1100
	shop := testkit.Embedded(t, testkit.NoAudit())
	sale := shop.NewSale(Plan{Rules: slotIn(time.Hour)})
	shop.Exec(`CREATE TABLE copies AS WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < ` + strconv.Itoa(sales-1) + `)
		SELECT s.* FROM up, sales s`)
	shop.Exec("UPDATE copies SET id = id + rowid, starts_at = starts_at + rowid * 1000")
	shop.Exec("INSERT INTO sales SELECT * FROM copies")
	shop.Exec("INSERT INTO items (sale_id, variant_id, price, stock, allotted, given_back, waiting) SELECT id, ?, 1, 1, 1, 0, 0 FROM copies", sale.Items[0].VariantID)
	shop.Edit(sale, JSON{"title": "First"})

	testkit.Equal(t, "sales in the list", len(testkit.ReadAll[testkit.Sale](shop.Guest, "/sales?limit=100")), sales)
	last := readFront(shop.Guest, "?tab=later&page=55")
	testkit.Equal(t, "tabs", len(last.Tabs), 13)
	testkit.Equal(t, "the last page", []string{last.outline()[0], last.outline()[8]}, []string{"page 55 of 55", strconv.Itoa(sales) + "×1"})
}

func TestASaleGivesItsProductsAndItsStartToAnyone(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_PUBLIC_URL", "https://shop.example"))
	title := strings.Repeat("秋", 40) + `; a, b \n`
	sale := shop.NewSale(Plan{Products: 2, Rules: JSON{"title": title, "starts_at": "2099-03-01T12:00:00+08:00", "ends_at": "2099-03-02T00:00:00Z"}})
	second := testkit.Read[struct{ Products []struct{ ID string } }](shop.Guest.Get(sale.Path())).Products[1].ID
	product := sale.Path() + "/products/" + second
	wantNone(t, "the product", string(shop.Guest.Get(product).Want(http.StatusOK).Body), "variants")
	shop.Admin.Patch("/admin/products/"+second, JSON{"description": "Hand made"}).Want(http.StatusOK)
	wantText(t, string(shop.Guest.Get(product).Body), "Hand made")
	shop.Guest.Get(sale.Path() + "/products/" + shop.NewProduct("Secret", 1).ID).Refused("not_found")

	event := string(shop.Guest.Get(sale.Path()+"/calendar.ics").Want(http.StatusOK).WantHeader("Content-Type", "text/calendar").Body)
	for line := range strings.SplitSeq(event, "\r\n") {
		if len(line) > 75 || !utf8.ValidString(line) {
			t.Errorf("the line %q is too long, or splits a character", line)
		}
	}
	wantText(t, strings.ReplaceAll(event, "\r\n ", ""), "DTSTART:20990301T040000Z\r\n", "URL:https://shop.example"+sale.Path(),
		"SUMMARY:"+strings.Repeat("秋", 40)+`\; a\, b \\n · `)

	picture := shop.Admin.With("Content-Type", "image/png").Post("/admin/products/"+second+"/pictures", blankPNG(t, 8, 8)).Product().Pictures[0]
	dir := filepath.Join(t.TempDir(), "site")
	shop.Run("export", "site", dir)
	testkit.Equal(t, "the second product's picture", siteFile(t, dir, picture), string(shop.Guest.Page(picture).Body))
	wantText(t, siteFile(t, dir, sale.ID+".html"), `og:title" content="秋秋`)
	wantText(t, siteFile(t, dir, "index.html"), sale.Path()+"?product="+second)

	shop.Admin.Delete(sale.AdminPath()).Want(http.StatusNoContent)
	shop.Guest.Get(product).Refused("not_found")
	shop.Guest.Get(sale.Path() + "/calendar.ics").Refused("not_found")
}

func TestTheFrontPageWearsItsHeadingAndPicture(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shop.Admin.Patch("/admin/shop", JSON{"heading": strings.Repeat("x", 101)}).Invalid("heading")
		shop.Admin.Patch("/admin/shop", JSON{"heading": "<b>Autumn"}).Want(http.StatusOK)
		picture := testkit.Read[struct{ Picture string }](shop.Admin.With("Content-Type", "image/png").Put("/admin/shop/picture", blankPNG(t, 90, 30))).Picture
		wantText(t, string(shop.Guest.Page("/").Body), "<h1>&lt;b&gt;Autumn</h1>", `src="`+picture, `og:image" content="https://shop.example`+picture)
		shop.Admin.Delete("/admin" + picture).Refused("invalid_state")
		dir := t.TempDir()
		shop.Run("export", "site", dir)
		testkit.Equal(t, "the exported picture", siteFile(t, dir, picture), string(shop.Guest.Page(picture).Want(http.StatusOK).Body))

		shop.Admin.Delete("/admin/shop/picture").Want(http.StatusNoContent)
		shop.Guest.Page(picture).Want(http.StatusNotFound)
	}, testkit.Setting("SECKILL_PUBLIC_URL", "https://shop.example"))
}

func TestBrowserPagesThroughTheFrontPageAndSeesItChange(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	b := browser.Open(t, shop.URL)
	ownerAtConsole(b, shop, "/admin/settings")
	b.Upload("Picture file", "front.png", blankPNG(t, 900, 300))
	b.Click("Upload picture")
	b.See("Picture saved.")
	b.Type("Front page heading", "The autumn drop\n")
	b.See("Settings saved.")
	b.Look("console-front-settings")
	b.Visit("/")
	b.See("The autumn drop")
	b.See("No sales right now")

	shop.NewSale(Plan{Title: "Kettle", Rules: slotIn(72 * time.Hour)})
	many := shop.NewSale(Plan{Title: "Teapot", Products: 22})
	b.See("22 products")
	b.See("Starts in")
	b.Click("Next")
	b.See("Page 2 of 2")
	b.Look("front-second-page")
	b.Await(`history.back() ?? true`)
	b.See("Page 1 of 2")
	b.Await(`document.querySelector(".front-title").href.includes("` + many.Path() + `?product=")`)
	shop.Admin.Delete(many.AdminPath()).Want(http.StatusNoContent)
	b.Await(`!document.body.innerText.includes("Teapot")`)
	b.See("Kettle")
}

func TestTheDemoHasASlotWhosePicturesFollowTheColours(t *testing.T) {
	t.Parallel()
	type sale struct {
		Products []JSON
		Items    []struct {
			Picture string
			Options []struct{ Value string }
		}
	}
	slot := testkit.ReadAll[sale](testkit.Demo(t).Guest, "/sales?limit=100")[0]
	testkit.Equal(t, "products", len(slot.Products), 3)
	pictures, pairs := map[string]bool{}, map[string]bool{}
	for _, item := range slot.Items {
		pictures[item.Picture], pairs[item.Options[0].Value+item.Picture] = true, true
	}
	testkit.Equal(t, "pictures, and their pairs with colours", []int{len(pictures), len(pairs)}, []int{5, 5})
}
