package tests

import (
	"encoding/json"
	"maps"
	"net/http"
	"testing"

	"seckill/internal/testkit"
	"seckill/internal/testkit/browser"
)

func inShenzhen(changes JSON) JSON {
	address := JSON{"country": "CN", "region": "广东省", "city": "深圳市", "district": "南山区", "line1": "科技路1号", "postcode": "", "phone": "138 0013 8000"}
	maps.Copy(address, changes)
	return address
}

func TestAChineseAddressHasADistrictAndAPhoneAndNoPostcode(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale, shoppers := shop.NewSale(Plan{Rules: JSON{"one_per_address": true}}), shop.Shoppers(2)
		order, rival := shoppers[0].Buy(sale, nil).Order(), shoppers[1].Buy(sale, nil).Order()
		shop.Guest.Get("/address-formats/cn").Want(http.StatusOK)
		shop.Guest.Get("/address-formats/EU").Want(http.StatusNotFound)

		type fault struct{ Field, Reason string }
		refusal := shoppers[0].Checkout(order, inShenzhen(JSON{"phone": "none", "region": "", "postcode": "5180"})).Want(http.StatusBadRequest)
		var problem struct{ Faults []fault }
		testkit.Must(t, json.Unmarshal(refusal.Body, &problem))
		testkit.Equal(t, "the faults", problem.Faults, []fault{{"phone", "not_a_phone"}, {"region", "required"}, {"postcode", "not_a_postcode"}})
		shoppers[0].Checkout(order, inShenzhen(JSON{"phone": ""})).Invalid("phone")
		shoppers[0].Checkout(order, inShenzhen(nil)).Want(http.StatusOK)
		testkit.Equal(t, "the district", shop.Order(order).Address.District, "南山区")

		respelt := JSON{"region": "Guangdong", "city": "深圳", "district": "", "line1": "南山区科技路１号", "postcode": "518000"}
		wantConflict(t, shoppers[1].Checkout(rival, inShenzhen(respelt)), "address_limit")
		shoppers[1].Checkout(rival, inShenzhen(JSON{"district": "福田区"})).Want(http.StatusOK)
	})
}

func TestAStoredAddressIsNeverCheckedAgain(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	shopper, old := shop.Shopper(), JSON{"postcode": "Mitte"}
	order := shopper.Buy(shop.NewSale(Plan{}), nil).Order()
	shopper.Put("/account/address", testkit.AddressRequest(nil)).Want(http.StatusOK)
	shopper.Checkout(order, old).Invalid("postcode")

	shop.Exec("UPDATE saved_addresses SET postcode = ?", "Mitte")
	shopper.Put("/account/address", testkit.AddressRequest(old)).Want(http.StatusOK)
	shopper.Checkout(order, old).Want(http.StatusOK)
	shopper.Delete("/account/address").Want(http.StatusNoContent)
	shopper.Checkout(order, old).Want(http.StatusOK)
	shopper.Checkout(order, JSON{"postcode": "Mitte", "line1": "9 New Street"}).Invalid("postcode")
	shop.Admin.Put(order.AdminPath()+"/address", testkit.AddressRequest(old)).Want(http.StatusOK)
	shop.Admin.Post(order.AdminPath()+"/mark-paid", nil).Want(http.StatusOK)
	shop.Admin.Post(order.AdminPath()+"/ship", JSON{"tracking_number": "1"}).Want(http.StatusOK)
}

func TestBrowserAddressFormFollowsTheCountry(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	b := browser.Open(t, shop.URL)
	seeFields := func(names string) {
		b.Await(`[...document.querySelectorAll(".address-fields [name]")].map((e) => e.name).join(" ") === "` + names + `"`)
	}
	signUpInBrowser(b, "/account")
	b.Click("Save your address")
	b.Choose("Country", "United States")
	seeFields("country name line1 line2 city region postcode phone email")
	b.Choose("State", "California")
	b.Choose("Country", "China")
	seeFields("country name phone region city district line1 line2 postcode email")
	b.Type("Full name", "王芳\n")
	for _, label := range []string{"Phone", "Province", "Town or city", "Street address"} {
		seeFaultBeside(b, label, "is required")
	}
	b.Look("address-china")
	b.Type("Phone", "13800138000")
	b.Choose("Province", "Beijing Shi (北京市)")
	b.Await(`document.querySelector("[name=district]").list?.querySelector("[value=朝阳区]")`)
	b.Type("District (optional)", "新区")
	b.Type("Street address", "建国路1号\n")
	b.See("北京市新区\n建国路1号\n王芳\nChina")
}
