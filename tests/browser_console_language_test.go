package tests

import (
	"testing"

	"seckill/internal/testkit"
)

func TestBrowserRunsTheConsoleInChinese(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.SetLanguage("zh-Hans-SG")
	d.Visit("/admin/import")
	d.See("导入商品")
	testkit.Equal(t, "language of the page", d.Await("document.documentElement.lang"), "zh")
	d.Await(`document.title.startsWith("导入商品")`)

	d.Upload("工作簿或 CSV 文件", "empty.csv", []byte("title,price\n"))
	d.See("文件只有表头，没有商品。")
	d.Upload("工作簿或 CSV 文件", "tea.csv", []byte("title,price,stock\n龙井,9.90,-3\n普洱,贵,5\n"))
	d.See("此项“贵”不是大于或等于 0 的数字。")
	d.Click("跳过这些行")
	d.See("库存为负数，按 0 处理。")
	d.Look("zh-console-import")
	d.Await(`document.querySelector(".switch").getBoundingClientRect().bottom <= innerHeight`)

	d.shop.NewProduct("普洱", 1)
	d.Visit("/admin/log")
	d.See("命令行")
	d.Click("English")
	d.See("command line")
	accountSpeaks(t, d.shop, "en")
	d.Click("简体中文")
	d.See("命令行")
	accountSpeaks(t, d.shop, "zh")
}
