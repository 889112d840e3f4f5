package tests

import (
	"net/http"
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

func TestBrowserAsksBeforeAPaidSaleWithNoWayToPay(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	product := shop.NewProduct("Kettle", 100)
	newSale := "/admin/sales/new?product=" + product.ID
	const warning = "This sale costs money, but has no way to pay."
	b := browser.Open(t, shop.URL)
	ownerAtConsole(b, shop, newSale)

	// Going back publishes nothing, and keeps what was typed.
	b.Type("Units", "1")
	b.Click("Publish now")
	b.See(warning)
	b.Click("Go back")
	b.Await(`!document.querySelector("dialog, [data-sending]")`)
	testkit.Equal(t, "sales after going back", shop.Number("SELECT COUNT(*) FROM sales"), 0)
	b.Click("Save as draft")
	b.See("This is a draft")
	b.Click("Publish")
	b.See(warning)
	b.Click("Publish anyway")
	b.See("Published.")

	// A giveaway needs no way to pay, until it gains a shipping fee.
	b.Visit(newSale)
	b.Type("Units", "1")
	b.Type("Sale price (USD)", "0")
	b.Click("Allow a price of 0")
	b.Click("Publish now")
	b.See("Published.")
	b.Visit("/admin/sales/2/edit")
	b.Type("Fee for each order (USD)", "5\n")
	b.See(warning)
	b.Click("Save anyway")
	b.See("Saved.")
	shop.Guest.Get("/sales/2").Want(http.StatusOK)

	b.SetLanguage("zh-CN")
	b.Visit("/admin/sales/1/copy")
	b.Click("发布副本")
	b.See("没有付款方式，仍要发布吗？")
	b.Look("console-unpayable")
	b.Click("仍然发布")
	b.See("场副本。")
}
