package tests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

// loadedLanguages names the folders of words that the page has fetched from.
const loadedLanguages = `[...new Set(performance.getEntriesByType("resource").flatMap(({name}) => name.match(/words\/(\w+)/)?.[1] ?? []))]`

func accountSpeaks(t *testing.T, shop *testkit.Shop, language string) {
	t.Helper()
	testkit.Equal(t, "accounts in "+language, shop.Number("SELECT COUNT(*) FROM users WHERE email = ? AND language = ?", browserEmail, language), 1)
}

func TestBrowserShopsInChinese(t *testing.T) {
	t.Parallel()
	shop := testkit.Demo(t)
	end := time.Now().Add(time.Hour)
	sale := shop.NewSale(Plan{Title: "青瓷茶壶", Stock: []int{5, 2}, Rules: JSON{"captcha": true, "waitlist": true, "ends_at": end}})
	b := browser.Open(t, shop.URL)
	b.SetLanguage("zh-CN")
	b.SetTimeZone("Asia/Shanghai")

	b.Visit("/")
	b.See("距结束")
	b.See("中国标准时间")
	b.Look("zh-list")
	b.Click("青瓷茶壶")
	b.See("US$19.99")
	b.See(end.In(time.FixedZone("", 8*60*60)).Format("2006年1月2日 15:04"))
	b.Click("Size 2")
	b.Click("登录后抢购")
	b.Click("注册")
	b.See("至少 8 个字符")
	b.Type("邮箱", browserEmail)
	b.Type("密码", testkit.Password+"\n")

	id := nextCaptcha(b, "")
	accountSpeaks(t, shop, "zh")
	b.Type("请输入图中的数字", "0\n")
	b.See("验证码有误")
	id = nextCaptcha(b, id)
	b.Look("zh-sale")
	testkit.Equal(t, "language of the page", b.Await("document.documentElement.lang"), "zh")
	testkit.Equal(t, "languages loaded", b.Await(loadedLanguages), "zh")
	b.Type("请输入图中的数字", shop.SolveCaptcha(id)+"\n")
	b.See("抢到了")
	b.Click("去结算")

	b.Type("收货人", "顾客")
	b.Choose("国家或地区", "中国")
	b.Choose("省份", "浙江省")
	b.Type("城市", "杭州")
	b.Type("详细地址", "市场街 1 号\n")
	b.See("请填写电话。")
	b.Look("zh-checkout")
	b.Type("电话", "13800138000\n")
	b.Click("支付 US$19.99 · 模拟付款")
	b.See("订单已付款")
	b.Click("账户")
	b.Click("修改密码")
	b.Type("当前密码", "not the password")
	b.Type("新密码", "a password to remember\n")
	b.See("当前密码不正确")

	b.Click("English")
	b.See("Two-step sign-in")
	accountSpeaks(t, shop, "en")
	b.Visit(sale.Path())
	b.See("You already have an order")
	testkit.Equal(t, "languages loaded", b.Await(loadedLanguages), "en")
}

func TestBrowserKeepsItsOwnFormatsAndSavesASwitchAtSignIn(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shop.SignUp(browserEmail)
	end := time.Now().Add(time.Hour)
	sale := shop.NewSale(Plan{Rules: JSON{"ends_at": end}})
	b := browser.Open(t, shop.URL)
	b.SetLanguage("de-DE")
	b.SetTimeZone("Asia/Tokyo")
	b.Visit(sale.Path())
	b.See("19,99\u00a0$")
	b.See(end.In(time.FixedZone("", 9*60*60)).Format("02.01.2006, 15:04"))
	b.See("We hold it for")

	b.Click("简体中文")
	b.Click("登录后抢购")
	b.Type("邮箱", browserEmail)
	b.Type("密码", "not the password\n")
	b.See("邮箱或密码不正确")
	b.Type("密码", testkit.Password+"\n")
	b.See("立即抢购")
	accountSpeaks(t, shop, "zh")
}

func TestBrowserBuysByKeyboardWithASlowClock(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{Rules: JSON{"hold_seconds": 600}})
	b := browser.Open(t, shop.URL)
	b.SkewClock(-48 * time.Hour)
	signUpInBrowser(b, sale.Path())
	b.See("Buy now")
	for _, stop := range []struct{ words, keys string }{{"Skip to content", "\r"}, {"Buy now", " "}} {
		b.Press("\t")
		b.Await(fmt.Sprintf("document.activeElement.innerText === %q", stop.words))
		b.Press(stop.keys)
	}
	b.Await(`document.activeElement.innerText.startsWith("You got it!")`)
	b.Await(`/^0[5-9]:\d\d$/.test(document.querySelector(".hold [role=timer]").innerText)`)
	b.Press("\t\r")
	b.See("Shipping address")
}

func TestBrowserWearsTheBrandAndLeadsStaffToTheConsole(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shop.Admin.Patch("/admin/shop", JSON{"name": "Lemon & Lime", "colour": "#ffee00"}).Want(http.StatusOK)
	shop.Admin.With("Content-Type", "image/png").Put("/admin/shop/logo", blankPNG(t, 64, 64)).Want(http.StatusOK)
	gone := httptest.NewTLSServer(http.NotFoundHandler())
	t.Cleanup(gone.Close)
	product := shop.NewProduct("Kettle", 5)
	shop.Admin.Patch(product.Path(), JSON{"pictures": []string{gone.URL + "/a.jpg", gone.URL + "/b.jpg"}}).Want(http.StatusOK)
	sale := shop.Admin.Post("/admin/sales", testkit.SaleRequest(product, 5)).Sale()
	b := browser.Open(t, shop.URL)

	signUpInBrowser(b, sale.Path())
	b.See("Buy now")
	b.See("Lemon & Lime")
	b.Await(`document.querySelector(".logo").naturalWidth`)
	b.Await(`document.querySelectorAll('.picture[src^="data:"]').length === 3`)
	b.Await(`!document.querySelector("nav [href='/admin']")`)
	b.LookInTheDark("sale-branded")

	shop.Exec("UPDATE users SET role = 'manager' WHERE email = ?", browserEmail)
	b.Click("Sign out")
	b.See("Flash sales")
	b.Visit("/sign-in?next=/admin/products")
	typeCredentials(b, testkit.Password)
	b.Await(`location.pathname === "/admin/products"`)
	b.Visit("/orders")
	b.See("No orders yet")
	b.Look("orders-staff")
	b.Click("Console")
	b.Await(`location.pathname.startsWith("/admin")`)
}
