package tests

import (
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"seckill/internal/testkit"
)

const merchants = "the merchant's own"

func putFile(t *testing.T, dir, name, content string) {
	t.Helper()
	testkit.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
	testkit.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
}

func TestAnExportReplacesNobodyElsesFile(t *testing.T) {
	t.Parallel()
	shop, dir := testkit.Embedded(t), t.TempDir()
	sale, draft := shop.NewSale(Plan{}), shop.NewSale(Plan{})
	shop.Admin.Delete(draft.AdminPath()).Want(http.StatusNoContent)
	putFile(t, dir, "index.html", merchants)
	putFile(t, dir, draft.ID+".html", merchants)

	wantFailure(t, shop, "holds index.html, which this shop did not write", "export", "site", dir)
	testkit.Equal(t, "the folder", namesIn(t, dir), []string{draft.ID + ".html", "index.html"})
	testkit.Equal(t, "index.html", siteFile(t, dir, "index.html"), merchants)

	testkit.Must(t, os.Remove(filepath.Join(dir, "index.html")))
	shop.Run("export", "site", dir)
	testkit.Equal(t, "the file with a withdrawn sale's name", siteFile(t, dir, draft.ID+".html"), merchants)

	// In its own folder, one name that is taken does not keep an old price on the other pages.
	later := shop.NewSale(Plan{})
	putFile(t, dir, later.ID+".html", merchants)
	setPrice(shop, sale, 2999)
	wantFailure(t, shop, "holds "+later.ID+".html", "export", "site", dir)
	testkit.Equal(t, "the file with a new sale's name", siteFile(t, dir, later.ID+".html"), merchants)
	wantText(t, siteFile(t, dir, sale.ID+".html"), "$29.99")

	other := testkit.Embedded(t)
	other.NewSale(Plan{Title: "Samovar"})
	wantFailure(t, other, "another shop's pages", "export", "site", dir)
	wantNone(t, "the pages", siteFile(t, dir, sale.ID+".html")+siteFile(t, dir, "index.html"), "Samovar")
}

func TestAnExportRemovesWhatARestoreOrAnEditTookAway(t *testing.T) {
	t.Parallel()
	shop, dir, backup := testkit.Embedded(t), t.TempDir(), filepath.Join(t.TempDir(), "shop.db")
	sale := shop.NewSale(Plan{})
	shop.Run("backup", backup)
	lost, picture := shop.NewSale(Plan{}), addPicture(t, shop, sale)
	shop.Run("export", "site", dir)
	wantText(t, siteFile(t, dir, lost.ID+".html"), "Kettle")
	testkit.Equal(t, "pictures", namesIn(t, filepath.Join(dir, "pictures")), []string{path.Base(picture)})

	shop.Admin.Delete(sale.Product.Path() + picture).Want(http.StatusNoContent)
	shop.Run("export", "site", dir)
	testkit.Equal(t, "pictures after the removal", namesIn(t, filepath.Join(dir, "pictures")), nil)

	testkit.Must(t, shop.Instances[0].Stop())
	shop.Run("restore", backup)
	shop.Run("export", "site", dir)
	testkit.Equal(t, "the lost sale's page", siteFile(t, dir, lost.ID+".html")+siteFile(t, dir, lost.ID+".html.gz"), "")
	wantText(t, siteFile(t, dir, sale.ID+".html"), "Kettle")
}

func TestAFolderFromRelease1GoesOnWorking(t *testing.T) {
	t.Parallel()
	const page = "<!doctype html>\n<html lang=\"en\" data-currency-digits=\"2\">\n<head>\n" +
		`<script type="module" src="/assets/0123456789ab/main.js"></script>`
	shop, dir, fresh := testkit.Embedded(t), t.TempDir(), t.TempDir()
	sale := shop.NewSale(Plan{})
	for _, name := range []string{
		"index.html", "index.html.gz", sale.ID + ".html", "77.html", "77.html.gz", "theme/cc2c16.css",
		"assets/0123456789ab/main.js", "assets/0123456789ab/lib/api.js.gz", "pictures/0123456789abcdef01234567-89abcdef.jpg",
	} {
		putFile(t, dir, name, page)
	}
	for _, name := range []string{"404.html", "pictures/banner.jpg", "assets/ba9876543210/app.js", "theme/own.css", "blog/1.html"} {
		putFile(t, dir, name, merchants)
		putFile(t, fresh, name, merchants)
	}

	shop.Run("export", "site", dir)
	shop.Run("export", "site", fresh)

	testkit.Equal(t, "the files", slices.Sorted(maps.Keys(siteFiles(t, dir))), slices.Sorted(maps.Keys(siteFiles(t, fresh))))
	for name := range siteFiles(t, fresh) {
		testkit.Equal(t, name, siteFile(t, dir, name) == siteFile(t, fresh, name), true)
	}
	testkit.Equal(t, "the assets' folders", namesIn(t, filepath.Join(dir, "assets")), namesIn(t, filepath.Join(fresh, "assets")))
}
