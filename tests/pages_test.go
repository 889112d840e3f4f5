package tests

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestTheMerchantsPagesAndFooterReachEveryPage(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		const pages = "/admin/shop/pages"
		add := func(slug, text string) *testkit.Answer {
			return shop.Admin.Post(pages, JSON{"slug": slug, "title": "<i>" + slug, "markdown": text})
		}
		sale, dir := shop.NewSale(Plan{}), t.TempDir()
		shop.Guest.Page("/pages/terms").Want(http.StatusNotFound)
		add("Terms", "**注意：**文字 <script>").Want(http.StatusCreated)
		add("returns", strings.Repeat("🎉", 100_000)).Want(http.StatusCreated)
		add("terms", "Again").Invalid("another page")
		add("../index", "Text").Invalid("slug")
		add("long", strings.Repeat("a", 100_001)).Invalid("at most 100000")
		shop.Admin.Patch("/admin/shop", JSON{"contact_email": "a@b.example\r\nBcc: c@d.example"}).Invalid("contact_email")
		shop.Admin.Patch("/admin/shop", JSON{
			"seller": "Tea Ltd\n1 High St", "contact_email": "tea@shop.example", "footer": "[京ICP备1号](https://registry.example)",
		}).Want(http.StatusOK)

		type link struct {
			Slug       string
			AtCheckout bool `json:"at_checkout"`
		}
		type brand struct {
			Seller string
			Pages  []link
		}
		testkit.Equal(t, "the shop", testkit.Read[brand](shop.Guest.Get("/shop")), brand{"Tea Ltd\n1 High St", []link{{"terms", true}, {"returns", false}}})
		for _, path := range []string{"/", sale.Path(), "/sign-in", "/pages/terms"} {
			wantText(t, string(shop.Guest.Page(path).Body), `<a href="/pages/terms">&lt;i&gt;Terms</a>`, `<a href="https://registry.example">京ICP备1号</a>`)
		}
		html := testkit.Read[struct{ HTML string }](shop.Guest.Get("/pages/terms")).HTML
		testkit.Equal(t, "the page's HTML", html, "<p><strong>注意：</strong>文字 &lt;script&gt;</p>\n")
		wantText(t, string(shop.Guest.Page("/pages/terms").Body), html)

		shop.Admin.Patch(pages+"/terms", JSON{"markdown": "New", "expected": JSON{"markdown": "Stale"}}).Refused("invalid_state")
		shop.Admin.Patch(pages+"/terms", JSON{"markdown": "New"}).Want(http.StatusOK)
		wantText(t, string(shop.Guest.Page("/pages/terms").Body), "<p>New</p>")
		shop.Run("export", "site", dir)
		wantText(t, siteFile(t, dir, "pages/terms.html"), "<p>New</p>")

		shop.Admin.Delete(pages + "/terms").Want(http.StatusNoContent)
		shop.Guest.Get("/pages/terms").Refused("not_found")
		shop.Run("export", "site", dir)
		testkit.Equal(t, "the deleted page's file", siteFile(t, dir, "pages/terms.html"), "")
		for i := range 49 {
			add(fmt.Sprint(i), "Text").Want(http.StatusCreated)
		}
		add("one-more", "Text").Refused("invalid_state")
	})
}
