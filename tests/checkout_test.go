package tests

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestAnAddressNeedsWhatItsCountryNeeds(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shopper := shop.Shopper()
		order := shopper.Buy(shop.NewSale(Plan{}), nil).Order()

		for _, c := range []struct {
			changes JSON
			field   string
		}{
			{JSON{"name": " "}, "name"},
			{JSON{"name": strings.Repeat("名", 201)}, "name"},
			{JSON{"line1": ""}, "line1"},
			{JSON{"city": ""}, "city"},
			{JSON{"postcode": ""}, "postcode"},
			{JSON{"country": "US"}, "region"},
			{JSON{"country": "Germany"}, "country"},
			{JSON{"country": "EU"}, "country"},
			{JSON{"email": "nobody"}, "email"},
			{JSON{"total": 1}, "total"},
		} {
			shopper.Checkout(order, c.changes).Invalid(c.field)
		}
		testkit.Equal(t, "the address after refusals", shop.Order(order).Address, nil)

		for country, changes := range map[string]JSON{
			"US": {"country": "usa", "region": "MA", "postcode": "01234"},
			"HK": {"country": "hk", "city": "", "postcode": ""},
			"AE": {"country": "AE", "city": "دبي", "postcode": ""},
			"JP": {"country": "JP", "region": "東京都", "postcode": "100-0001", "name": strings.Repeat("𠮷", 200)},
		} {
			shopper.Checkout(order, changes).Want(http.StatusOK)
			stored := shop.Order(order).Address
			testkit.Equal(t, "country", stored.Country, country)
			testkit.Equal[any](t, "name", stored.Name, testkit.AddressRequest(changes)["name"])
		}
	})
}

func TestCheckoutRemembersTheShoppersOwnAddress(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shopper, other := shop.SignUp("first@example.com"), shop.Shopper()
		remembered := func(c *testkit.Client) *testkit.Address {
			return testkit.Read[struct{ Address *testkit.Address }](c.Get("/account/address")).Address
		}
		testkit.Equal(t, "before any checkout", remembered(shopper), nil)

		for _, city := range []string{"Bonn", "Köln"} {
			order := shopper.Buy(shop.NewSale(Plan{}), nil).Order()
			address := shopper.Checkout(order, JSON{"email": "", "city": city}).Order().Address

			testkit.Equal(t, "the default email", address.Email, "first@example.com")
			testkit.Equal(t, "remembered", remembered(shopper), address)
			other.Checkout(order, nil).Refused("not_found")
			other.Pay(order, "bank_transfer").Refused("not_found")
			other.Post(order.Path()+"/payment-checks", nil).Refused("not_found")
		}
		testkit.Equal(t, "another shopper's", remembered(other), nil)
	}, testkit.WithBank())
}

func TestASaleSetsTheFeeAndTheCountries(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		sale := shop.NewSale(Plan{Rules: JSON{"max_quantity": 2, "shipping_fee": 490, "ship_countries": []string{"de", "AT"}}})
		shoppers, abroad := shop.Shoppers(2), JSON{"country": "FR"}
		early := shoppers[0].Buy(sale, JSON{"quantity": 2}).Order()
		shoppers[0].Checkout(early, abroad).Invalid("country")
		shoppers[0].Checkout(early, nil).Want(http.StatusOK)

		shop.Edit(sale, JSON{"shipping_fee": 0, "ship_countries": []string{}})

		testkit.Equal(t, "an earlier order's total", shoppers[0].Checkout(early, abroad).Order().Total, 2*testkit.SalePrice+490)
		testkit.Equal(t, "a later order's total", shoppers[1].Buy(sale, nil).Order().Total, testkit.SalePrice)
		shop.Admin.Patch(sale.AdminPath(), JSON{"shipping_fee": -1}).Invalid("shipping_fee")
		shop.Admin.Patch(sale.AdminPath(), JSON{"ship_countries": []string{"DE", "Mars"}}).Invalid("ship_countries")
	})
}

func TestAFreeOrderIsPaidAtCheckoutUnlessShippingCosts(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		shopper := shop.Shopper()
		for fee, status := range map[int]string{0: "paid", 490: "held"} {
			sale := shop.NewSale(Plan{Rules: JSON{"shipping_fee": fee}})
			free := JSON{"variant_id": sale.Items[0].VariantID, "price": 0, "free": true}
			shop.Edit(sale, JSON{"items": []JSON{free}})

			order := addressedOrder(shopper, sale)

			testkit.Equal(t, "status", order.Status, status)
			testkit.Equal(t, "total", order.Total, fee)
			testkit.Equal(t, "payments", len(order.Payments), 0)
		}
	})
}

func TestOnlyTheDemoOffersTheTestPayment(t *testing.T) {
	t.Parallel()
	type offer struct{ Method string }
	offers := func(shop *testkit.Shop) []offer {
		return testkit.Read[testkit.List[offer]](shop.Guest.Get("/payment-methods")).Data
	}
	pay := func(shop *testkit.Shop) (testkit.Order, *testkit.Answer) {
		shopper := shop.Shopper()
		order := addressedOrder(shopper, shop.NewSale(Plan{}))
		return order, shopper.Pay(order, "test")
	}

	shop := testkit.Embedded(t, testkit.WithBank())
	testkit.Equal(t, "a real shop's offers", offers(shop), []offer{{"bank_transfer"}})
	_, answer := pay(shop)
	answer.Invalid("method")

	demo := testkit.Demo(t)
	testkit.Equal(t, "the demo offers it", slices.Contains(offers(demo), offer{"test"}), true)
	order, answer := pay(demo)
	answer.Want(http.StatusCreated)
	demo.AwaitStatus(order, "paid")
	requestRefund(demo, order, nil).Want(http.StatusCreated)
	demo.AwaitStatus(order, "refunded")
}
