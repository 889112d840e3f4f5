package tests

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestExportedPagesDescribeTheSaleWithoutJavaScript(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, dir := shop.NewSale(Plan{Title: "Tea & <b>"}), filepath.Join(t.TempDir(), "new", "site")
		picture := addPicture(t, shop, sale)

		shop.Run("export", "site", dir)

		wantText(t, siteFile(t, dir, sale.ID+".html"),
			"<h1>Tea &amp; &lt;b&gt;</h1>", "$19.99", `src="`+picture+`"`,
			`property="og:title" content="Tea &amp; &lt;b&gt;"`,
			`property="og:image" content="https://shop.example`+picture+`"`)
		for name, address := range map[string]string{"index.html": "/", sale.ID + ".html": sale.Path(), picture: picture} {
			testkit.Equal(t, name, siteFile(t, dir, name), string(shop.Guest.Page(address).Want(http.StatusOK).Body))
		}
		packed := 0
		for name, info := range siteFiles(t, dir) {
			if info.Mode().Perm()&0o004 == 0 {
				t.Errorf("%s has the mode %s, which keeps a web server out", name, info.Mode())
			}
			if plain, ok := strings.CutSuffix(name, ".gz"); ok {
				packed++
				testkit.Equal(t, name+", unpacked", gunzip(t, siteFile(t, dir, name)), siteFile(t, dir, plain))
			}
		}
		if packed == 0 {
			t.Error("no file has a compressed form")
		}
	}, testkit.Setting("SECKILL_PUBLIC_URL", "https://shop.example"))
}

func TestAnExportTouchesOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	shop, dir := testkit.Embedded(t), t.TempDir()
	edited, withdrawn := shop.NewSale(Plan{}), shop.NewSale(Plan{})
	addPicture(t, shop, edited)
	addPicture(t, shop, withdrawn) // It is the same picture, and so stays.
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "404.html"), []byte("the merchant's own"), 0o600))
	shop.Run("export", "site", dir)
	before := siteFiles(t, dir)

	setPrice(shop, edited, 2999)
	shop.Admin.Delete(withdrawn.AdminPath()).Want(http.StatusNoContent)
	shop.Run("export", "site", dir)

	after := siteFiles(t, dir)
	for name, old := range before {
		now := after[name]
		switch strings.TrimSuffix(name, ".gz") {
		case withdrawn.ID + ".html":
			testkit.Equal(t, name+" is gone", now == nil, true)
		case edited.ID + ".html", "index.html":
			// A compressed form goes when its page becomes too small for one.
			if now != nil && (os.SameFile(old, now) || now.ModTime().Unix() <= old.ModTime().Unix()) {
				t.Errorf("%s is not a new file of a later second", name)
			}
		case ".seckill-files":
		default:
			testkit.Equal(t, name+" is untouched", now != nil && now.ModTime().Equal(old.ModTime()), true)
		}
	}
	wantText(t, siteFile(t, dir, edited.ID+".html"), "$29.99")
}

func TestAnExportIntoAFileFails(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "site")
	testkit.Must(t, os.WriteFile(file, nil, 0o600))
	wantFailure(t, testkit.Embedded(t), "not a directory", "export", "site", file)
}

func TestTheJobKeepsTheFolderCurrent(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shop := testkit.MySQL(t, testkit.Instances(2), testkit.Setting("SECKILL_SITE_DIR", dir))
	sale := shop.NewSale(Plan{Title: "Kettle"})
	page := sale.ID + ".html"
	awaitFile(t, dir, page, "Kettle")

	shop.Admin.Patch(sale.Product.Path(), JSON{"title": "Samovar"}).Want(http.StatusOK)
	awaitFile(t, dir, page, "Samovar")
	awaitFile(t, dir, "index.html", "Samovar")

	shop.Admin.Delete(sale.AdminPath()).Want(http.StatusNoContent)
	testkit.Eventually(t, "the sale is gone from the folder", func() bool {
		return siteFile(t, dir, page)+siteFile(t, dir, page+".gz") == "" && !strings.Contains(siteFile(t, dir, "index.html"), "Samovar")
	})
}

func TestAnEditDuringASlowExportIsStillWritten(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shop := testkit.MySQL(t, testkit.Setting("SECKILL_SITE_DIR", dir))
	sale := shop.NewSale(Plan{})
	picture := addPicture(t, shop, sale)
	awaitFile(t, dir, sale.ID+".html", picture)

	// The job reads a missing picture after it has read the price, and waits there.
	conn, err := shop.DB.Conn(t.Context())
	testkit.Must(t, err)
	defer conn.Close()
	_, err = conn.ExecContext(t.Context(), "LOCK TABLES pictures WRITE")
	testkit.Must(t, err)
	testkit.Must(t, os.Remove(filepath.Join(dir, picture)))
	setPrice(shop, sale, 2999)
	testkit.Eventually(t, "the job waits", func() bool {
		return shop.Number("SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE() AND state LIKE 'Waiting for table%'") > 0
	})
	setPrice(shop, sale, 3999)
	_, err = conn.ExecContext(t.Context(), "UNLOCK TABLES")
	testkit.Must(t, err)

	awaitFile(t, dir, sale.ID+".html", "$39.99")
}

func setPrice(shop *testkit.Shop, sale testkit.Sale, price int) {
	items := []JSON{{"variant_id": sale.Items[0].VariantID, "price": price}}
	shop.Edit(sale, JSON{"items": items})
}

func addPicture(t *testing.T, shop *testkit.Shop, sale testkit.Sale) (address string) {
	t.Helper()
	return shop.Admin.With("Content-Type", "image/png").Post(sale.Product.Path()+"/pictures", blankPNG(t, 40, 30)).Product().Pictures[0]
}

// siteFile returns a file's content, which is empty if there is no such file.
func siteFile(t *testing.T, dir, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, name))
	if !errors.Is(err, fs.ErrNotExist) {
		testkit.Must(t, err)
	}
	return string(content)
}

func siteFiles(t *testing.T, dir string) map[string]fs.FileInfo {
	t.Helper()
	files := map[string]fs.FileInfo{}
	testkit.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = entry.Info()
		}
		return err
	}))
	return files
}

func awaitFile(t *testing.T, dir, name, text string) {
	t.Helper()
	testkit.Eventually(t, name+" holds "+text, func() bool { return strings.Contains(siteFile(t, dir, name), text) })
}
