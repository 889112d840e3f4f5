package tests

import (
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

func TestBrowserMerchantNamesOptionsAndChoosesAPicture(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	b := browser.Open(t, shop.URL)
	ownerAtConsole(b, shop, "/admin/products/new")
	b.Type("Title", "Tee")
	b.Type("Options", "Colour, Size")
	b.Type("Colour", "Red")
	b.Type("Price (USD)", "9\n")
	b.Focused("Size")
	b.Look("console-options-new")
	b.Type("Size", "M\n")
	b.See("Colour: Red, Size: M")

	b.Upload("Add pictures", "red.png", blankPNG(t, 30, 40))
	b.See("Pictures saved.")
	b.Click("Options")
	b.Type("Options", "Shade, Fit")
	b.Type("Shade", "Ruby")
	b.Look("console-options-all")
	b.Click("Save options")
	b.See("Shade: Ruby, Fit: M")

	b.Click("Edit")
	b.Choose("Picture", "Picture 1")
	b.Type("Fit", "L")
	b.Look("console-options-variant")
	b.Click("Save variant")
	b.See("Ruby / L")
	b.Look("console-options")
	testkit.Equal(t, "variants with a picture", shop.Number("SELECT COUNT(*) FROM variants WHERE picture <> ''"), 1)
}
