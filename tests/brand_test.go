package tests

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestTheBrandReachesEveryInstanceAndTheExportedPages(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		type brand struct{ Name, Logo, Colour string }
		sale := shop.NewSale(Plan{})
		shop.Admin.Patch(sale.Product.Path(), JSON{"pictures": []string{"https://pictures.example/a.jpg"}}).Want(http.StatusOK)
		shop.Admin.Patch(sale.Product.Path(), JSON{"pictures": []string{"javascript:alert(1)"}}).Invalid("https")
		shop.Admin.Patch("/admin/shop", JSON{"colour": "red;}"}).Invalid("colour")
		shop.Admin.Patch("/admin/shop", JSON{"time_zone": "Mars/Olympus"}).Invalid("time zone")
		shop.Admin.Patch("/admin/shop", JSON{"name": "<b>茶</b>", "colour": " FE0"}).Want(http.StatusOK)
		var file bytes.Buffer
		testkit.Must(t, png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, 640, 200))))
		got := testkit.Read[brand](shop.Admin.With("Content-Type", "image/png").Put("/admin/shop/logo", file.Bytes()).Want(http.StatusOK))
		testkit.Equal(t, "colour", got.Colour, "#ffee00")

		for _, page := range []string{"/", sale.Path(), "/sign-in", "/admin/orders"} {
			awaitText(t, shop.Guest.On(1), page, `src="`+got.Logo+`" alt="">&lt;b&gt;茶`)
		}
		awaitText(t, shop.Guest.On(1), sale.Path(), `og:image" content="https://pictures.example/a.jpg"`)
		size, err := png.DecodeConfig(bytes.NewReader(shop.Guest.On(1).Page(got.Logo).WantHeader("Content-Type", "image/png").Body))
		testkit.Must(t, err)
		testkit.Equal(t, "the logo's width", size.Width, 320)

		dir := t.TempDir()
		shop.Run("export", "site", dir)
		for _, address := range []string{got.Logo, "/theme/ffee00.css"} {
			testkit.Equal(t, address, contentOf(t, filepath.Join(dir, address)), shop.Guest.Page(address).Want(http.StatusOK).Body)
		}

		shop.Admin.Delete("/admin/shop/logo").Want(http.StatusNoContent)
		shop.Admin.Patch("/admin/shop", JSON{"name": "", "colour": ""}).Want(http.StatusOK)
		testkit.Equal(t, "reset", testkit.Read[brand](shop.Guest.Get("/shop")), brand{Name: "Seckill"})
	}, testkit.Instances(2))
}

func TestMailIsInTheShoppersLanguageAndTheShopsNameAndZone(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option(), testkit.WithBank())
	shop.Admin.Patch("/admin/shop", JSON{"name": "茶馆", "time_zone": "Asia/Shanghai", "contact_email": "tea@茶.example", "seller": "茶馆有限公司\n茶园路 1 号"}).Want(http.StatusOK)
	shop.Admin.Post("/admin/shop/pages", JSON{"slug": "terms", "title": "条款", "markdown": "文字"}).Want(http.StatusCreated)
	shopper := shop.SignUp(ada)
	shopper.Patch("/account", JSON{"language": "zh"}).Want(http.StatusOK)
	order := shopper.Buy(shop.NewSale(Plan{Title: "=1+1 🎉", Rules: JSON{"shipping_fee": 450}}), nil).Order()
	shop.Guest.Post("/password-resets", JSON{"email": ada}).Want(http.StatusNoContent)

	testkit.Equal(t, "Reply-To", box.Await(ada, "重置您在 茶馆 的密码").ReplyTo, "tea@xn--cl1a.example")
	wantText(t, box.Await(ada, "已为您保留：=1+1 🎉").Body, "（北京时间）前完成订单")

	shopper.Checkout(order, JSON{"email": ada}).Want(http.StatusOK)
	shop.MarkPaid(order).Want(http.StatusOK)
	wantText(t, strings.ReplaceAll(box.Await(ada, "已付款").Body, "\r", ""),
		"小计：US$19.99\n运费：US$4.50\n合计：US$24.49", "1 Market Street\n10115 Berlin\n德国", "销售方：\n茶馆有限公司\n茶园路 1 号", "条款："+shop.URL+"/pages/terms")
}
