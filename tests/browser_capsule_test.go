package tests

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

// addPhoto gives a product a portrait photo of some 50 kB, and returns its address.
func addPhoto(t testing.TB, shop *testkit.Shop, product testkit.Product, seed int) string {
	t.Helper()
	photo, grain := image.NewGray(image.Rect(0, 0, 600, 900)), rand.New(rand.NewPCG(uint64(seed), 0))
	for i := range photo.Pix {
		photo.Pix[i] = byte(40 + seed*50%150 + grain.IntN(12))
	}
	var file bytes.Buffer
	testkit.Must(t, jpeg.Encode(&file, photo, nil))
	pictures := shop.Admin.With("Content-Type", "image/jpeg").Post(product.Path()+"/pictures", file.Bytes()).Want(http.StatusCreated).Product().Pictures
	return pictures[len(pictures)-1]
}

// newCapsule schedules a sale of a hoodie, red in S and M and blue in M and L, a cap and a tote. It returns the blue picture too.
func newCapsule(t *testing.T, shop *testkit.Shop, rules JSON) (testkit.Sale, string) {
	t.Helper()
	var variants, items []JSON
	for _, v := range [][2]string{{"Red", "S"}, {"Red", "M"}, {"Blue", "M"}, {"Blue", "L"}} {
		options := []JSON{{"name": "Colour", "value": v[0]}, {"name": "Size", "value": v[1]}}
		variants = append(variants, JSON{"options": options, "price": testkit.ListPrice, "stock": 5})
	}
	hoodie := shop.Admin.Post("/admin/products", JSON{"title": "Hoodie", "variants": variants}).Product()
	pictures := []string{addPhoto(t, shop, hoodie, 1), addPhoto(t, shop, hoodie, 2)}
	for i, variant := range hoodie.Variants {
		shop.Admin.Patch("/admin/variants/"+variant.ID, JSON{"picture": pictures[i/2]}).Want(http.StatusOK)
	}
	hat, tote := shop.NewProduct("Cap", 5), shop.NewProduct("Tote", 5)
	shop.Admin.Patch(hat.Path(), JSON{"description": "Six panels of wool."}).Want(http.StatusOK)
	for _, variant := range slices.Concat(hoodie.Variants, hat.Variants, tote.Variants) {
		items = append(items, JSON{"variant_id": variant.ID, "price": testkit.SalePrice, "stock": 5})
	}
	rules["items"] = items
	return shop.Admin.Post("/admin/sales", rules).Want(http.StatusCreated).Sale(), pictures[1]
}

// boxes lists where the things that a shopper reads or aims at stand on the screen.
const boxes = `[...document.querySelectorAll("h1, .gallery, .option, .goods a, .bar-row .button, .description, .hint.lines")]
	.filter((e) => e.checkVisibility()).map((e) => JSON.stringify(e.getBoundingClientRect())).join("\n")`

func TestBrowserBuysTwoProductsOfADropFromOneBar(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	start := time.Now().Add(49 * time.Hour)
	sale, blue := newCapsule(t, shop, JSON{
		"title": "Winter capsule", "max_orders": 2, "mode": "queue", "captcha": true, "starts_at": start, "ends_at": start.Add(time.Hour),
	})
	b := browser.Open(t, shop.URL)
	inBar := func(words string) {
		b.Await(fmt.Sprintf(`document.querySelector(".bar").innerText.includes(%q)`, words))
	}
	signUpInBrowser(b, sale.Path())
	b.Click("Join without a wish")
	inBar("Starts in")
	b.See("you get a random place")
	b.Look("capsule-upcoming")
	wantText(t, b.Download("Add to calendar", "calendar.ics"), "Winter capsule")
	b.Click("Save your address")
	b.See("it is filled in when you check out")
	b.Look("capsule-address")
	b.Reload()
	b.See("you get a random place")
	b.See("Have a presale code?")

	b.UsePhone()
	b.Await(`innerWidth < 400`)
	before := b.Await(boxes)
	shop.Edit(sale, JSON{"starts_at": time.Now()})
	inBar("It’s your turn")
	inBar("Choose a product")
	testkit.Equal(t, "boxes after the start", b.Await(boxes), before)
	shop.Edit(sale, JSON{"notice": "More <b>caps</b> at noon"})
	inBar("More <b>caps</b> at noon")
	b.LookInTheDark("capsule")

	b.Click("Hoodie")
	inBar("Choose colour")
	b.Click("Red")
	b.Click("S\n")
	b.Click("Blue")
	inBar("Choose size")
	b.Await(fmt.Sprintf(`document.querySelector(".gallery > img").src.endsWith(%q)`, blue))
	b.Click("L\n")
	solveCaptchaInBrowser(b, shop)
	b.Look("capsule-product")
	b.Click("Buy now")
	b.See("You got it!")
	b.Look("capsule-ordered")

	// The same turn and captcha serve the next product.
	b.Await(`history.back(), true`)
	b.See("Ordered")
	b.Click("Cap")
	b.See("Six panels of wool.")
	b.Reload()
	b.Click("Buy now")
	b.See("You got it!")
	b.Click("All products")
	b.Click("Tote")
	b.See("You have the 2 orders that this sale allows")
	inBar("Check out")

	var ordered []string
	for _, order := range shop.Orders(sale) {
		ordered = append(ordered, order.VariantID)
	}
	want := []string{sale.Items[3].VariantID, sale.Items[4].VariantID}
	testkit.Equal(t, "variants ordered", slices.Sorted(slices.Values(ordered)), slices.Sorted(slices.Values(want)))
}

func TestBrowserRanksWishesAndGetsTheFirstThatIsLeft(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	start := time.Now().Add(time.Hour)
	sale := shop.NewSale(Plan{Products: 4, Stock: []int{1}, Rules: JSON{
		"mode": "queue", "captcha": true, "starts_at": start, "ends_at": start.Add(time.Hour),
	}})
	b := browser.Open(t, shop.URL)
	seeWishes := func(names string) {
		b.Await(fmt.Sprintf(`[...document.querySelectorAll(".wishes span")].map((e) => e.innerText).join() === %q`, names))
	}
	wishFor := func(product, wishes string) {
		b.Click(product)
		b.Click("Add to my wishes")
		seeWishes(wishes)
		b.Click("All products")
	}
	signUpInBrowser(b, sale.Path())
	b.See("A place without a wish reserves nothing")
	wishFor("Kettle 1", "Kettle 1")
	wishFor("Kettle 2", "Kettle 1,Kettle 2")
	solveCaptchaInBrowser(b, shop)
	b.Look("wishes-drafted")
	b.Click("Join with 2 wishes")
	b.See("you get a random place")

	// A new tab has no pass, and needs none.
	b.Await(`sessionStorage.clear(), true`)
	b.Reload()
	seeWishes("Kettle 1,Kettle 2")
	wishFor("Kettle 3", "Kettle 1,Kettle 2,Kettle 3")
	wishFor("Kettle 4", "Kettle 1,Kettle 2,Kettle 3,Kettle 4")
	b.Click("Remove")
	seeWishes("Kettle 2,Kettle 3,Kettle 4")
	b.Click("Move up")
	seeWishes("Kettle 3,Kettle 2,Kettle 4")
	b.Look("wishes")

	first := sale.Items[slices.IndexFunc(sale.Items, func(item testkit.Item) bool { return item.ProductID == productNamed(sale, "Kettle 3") })]
	shop.Admin.Post(sale.AdminPath()+"/stock-adjustments", JSON{"variant_id": first.VariantID, "delta": -1}).Want(http.StatusCreated)
	shop.Edit(sale, JSON{"starts_at": time.Now()})
	b.Await(`document.querySelector("#ordered")?.closest("section").innerText.includes("Kettle 2")`)
	b.See("Check out")
	b.Look("wish-held")
}

func productNamed(sale testkit.Sale, title string) string {
	return sale.Products[slices.IndexFunc(sale.Products, func(product testkit.Product) bool { return product.Title == title })].ID
}

// pressFirstProduct presses the first row once it is on the screen, and notes when the product's sizes are.
const pressFirstProduct = `(async () => {
	const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
	const shown = async (selector) => { while (!document.querySelector(selector)) await frame(); await frame(); };
	await shown(".goods a");
	document.querySelector(".goods a").click();
	await shown(".option");
	globalThis.usableAfter = Math.round(performance.now());
})()`

// BenchmarkSalePageOnASlowPhone reports the median time from asking for the page of a sale of 200 products, with a
// cold cache, until a signed-in shopper has pressed a product's button and sees its sizes.
func BenchmarkSalePageOnASlowPhone(b *testing.B) {
	const photos = 20
	shop := testkit.Embedded(b)
	phone := browser.Open(b, shop.URL)
	sale := shop.NewSale(Plan{Products: 200, Stock: []int{50, 50, 50}, Rules: JSON{"max_orders": 3}})
	for i, product := range sale.Products[:photos] {
		addPhoto(b, shop, product, i)
	}
	testkit.Eventually(b, "the sale shows its photos", func() bool {
		return len(shop.Guest.Get(sale.Path()).Sale().Products[photos-1].Pictures) > 0
	})
	signUpInBrowser(phone, "/orders")
	phone.OnEachPage(pressFirstProduct)
	var millis []float64
	for b.Loop() {
		phone.Leave()
		phone.UseSlowPhone()
		phone.Visit(sale.Path())
		took, err := strconv.ParseFloat(phone.Await("globalThis.usableAfter"), 64)
		testkit.Must(b, err)
		millis = append(millis, took)
	}
	slices.Sort(millis)
	b.ReportMetric(millis[len(millis)/2], "ms-until-usable")
	b.ReportMetric(0, "ns/op")
}
