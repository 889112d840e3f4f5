package tests

import (
	"net/http"
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

func TestBrowserOwnerWritesAPageThatTheFooterLinksTo(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shop.Admin.Patch("/admin/shop", JSON{"footer": "Tea Ltd · tea@shop.example\n[ICP 1](https://registry.example)"}).Want(http.StatusOK)
	b := browser.Open(t, shop.URL)
	ownerAtConsole(b, shop, "/admin/pages")
	b.Click("New page")
	b.Type("Title", "Terms of sale")
	b.Type("Name in the address", "terms")
	b.Type("Text", "# Returns\n- **14 days**\n\n|Zone|Fee|\n|-|-:|\n|EU|5|\n\n<img src=x onerror=alert(1)>")
	b.Await(`document.querySelector(".prose td[align=right]")?.innerText === "5"`)
	b.Await(`document.querySelector(".prose").innerText.endsWith("<img src=x onerror=alert(1)>")`)
	b.Look("console-page")
	b.Click("Publish page")
	b.See("Page published.")
	b.Await(`[...document.querySelectorAll("td")].some((cell) => cell.innerText === "Yes")`)

	b.Visit("/")
	b.Click("Terms of sale")
	b.See("14 days")
	b.See("<img src=x onerror=alert(1)>")
	b.See("Times are in")
	b.Look("merchant-page")

	b.Visit("/admin/pages/terms/edit")
	b.Click("Delete")
	b.Click("Delete page")
	b.See("No pages yet")

	b.Visit("/admin/log")
	b.See("Published the page terms")
	b.See("Deleted the page terms")
	testkit.Equal(t, "the log has a preview", b.Await(`String(document.body.textContent.includes("page-previews"))`), "false")
}
