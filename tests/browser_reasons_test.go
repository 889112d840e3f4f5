package tests

import (
	"net/http"
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

func TestBrowserWordsARefusalFromItsReasonInBothLanguages(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	b := browser.Open(t, shop.URL)

	// Both refusals have the code invalid_request and the field password.
	b.Visit("/sign-up")
	typeCredentials(b, "password")
	b.See("That password is easy to guess")
	b.Await(`document.querySelector("[name=password]").value = "x".repeat(257)`)
	b.Click("Create account")
	b.See("A password must have from 8 to 256 characters.")

	blocked := shop.SignUp(browserEmail).Account()
	shop.Admin.Post("/admin/shoppers/"+blocked.ID+"/block", nil).Want(http.StatusOK)
	b.SetLanguage("zh-CN")
	b.Visit("/sign-in")
	b.Type("邮箱", browserEmail)
	b.Type("密码", "not the password\n")
	b.See("邮箱或密码不正确。")
	b.Type("密码", testkit.Password+"\n")
	b.See("该账户已被商家停用。")
}
