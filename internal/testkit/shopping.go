package testkit

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"seckill/internal/seal"
)

// What the builders use unless told otherwise.
const (
	Password  = "correct horse battery"
	ListPrice = 5000
	SalePrice = 1999
	// SpareStock is what each variant has left once NewSale has taken its units.
	SpareStock = 1000
	saleStock  = 10
)

// Plan describes a sale. The zero Plan has one item of ten units, no captcha,
// and is open for the next hour.
type Plan struct {
	Title string
	// Products is how many products the sale has: 1 by default. Their titles then end in their numbers.
	Products int
	// Stock holds the units of each item of a product.
	Stock []int
	// Rules are further fields of the request, such as "captcha" or "starts_at".
	Rules JSON
}

// NewProduct creates a product with one variant for each stock given.
func (s *Shop) NewProduct(title string, stock ...int) Product {
	s.t.Helper()
	variants := make([]JSON, len(stock))
	for i, units := range stock {
		variants[i] = JSON{"name": "Size " + strconv.Itoa(i+1), "price": ListPrice, "stock": units}
	}
	return s.Admin.Post("/admin/products", JSON{"title": title, "variants": variants}).Product()
}

// NewSale creates products and a sale of them, and waits until every instance
// shows the sale.
func (s *Shop) NewSale(plan Plan) Sale {
	s.t.Helper()
	if plan.Stock == nil {
		plan.Stock = []int{saleStock}
	}
	stock := make([]int, len(plan.Stock))
	for i, units := range plan.Stock {
		stock[i] = units + SpareStock
	}
	var request JSON
	var items []JSON
	for i := range max(plan.Products, 1) {
		title := cmp.Or(plan.Title, "Kettle")
		if plan.Products > 1 {
			title += " " + strconv.Itoa(i+1)
		}
		request = SaleRequest(s.NewProduct(title, stock...), plan.Stock...)
		own, _ := request["items"].([]JSON)
		items = append(items, own...)
	}
	request["items"] = items
	maps.Copy(request, plan.Rules)
	sale := s.Admin.Post("/admin/sales", request).Sale()
	for i := range s.Instances {
		s.Guest.On(i).Await(sale.Path(), OK)
	}
	return sale
}

// SaleRequest is the body that puts units of a product's variants on sale now.
func SaleRequest(product Product, stock ...int) JSON {
	items := make([]JSON, len(stock))
	for i, units := range stock {
		items[i] = JSON{"variant_id": product.Variants[i].ID, "price": SalePrice, "stock": units}
	}
	return JSON{
		"items": items, "captcha": false,
		"starts_at": time.Now().Add(-time.Minute), "ends_at": time.Now().Add(time.Hour),
	}
}

// Edit changes a sale's rules.
func (s *Shop) Edit(sale Sale, rules JSON) {
	s.t.Helper()
	s.Admin.Patch(sale.AdminPath(), rules).Want(http.StatusOK)
}

// Left returns the exact number of units left in a sale, over all its items.
func (s *Shop) Left(sale Sale) int {
	s.t.Helper()
	left := 0
	for _, item := range s.Admin.Get(sale.AdminPath()).Sale().Items {
		left += item.Stock
	}
	return left
}

// Orders returns all the orders of a sale, as staff see them.
func (s *Shop) Orders(sale Sale) []Order {
	s.t.Helper()
	return ReadAll[Order](s.Admin, "/admin/orders?limit=500&sale_id="+sale.ID)
}

// Holds returns a sale's held orders.
func (s *Shop) Holds(sale Sale) []Order {
	s.t.Helper()
	return slices.DeleteFunc(s.Orders(sale), func(order Order) bool { return order.Status != "held" })
}

// ReadAll follows a list to its end. The path must already have a query.
func ReadAll[T any](c *Client, path string) []T {
	c.shop.t.Helper()
	page := Read[List[T]](c.Get(path))
	all := page.Data
	for page.Next != "" {
		page = Read[List[T]](c.Get(path + "&after=" + url.QueryEscape(page.Next)))
		all = append(all, page.Data...)
	}
	return all
}

// Shoppers makes n signed-in test shoppers, spread over the instances.
func (s *Shop) Shoppers(n int) []*Client {
	s.t.Helper()
	tokens := strings.Fields(s.Run("loadtest", "shoppers", "--count", strconv.Itoa(n)))
	Equal(s.t, "tokens printed", len(tokens), n)
	shoppers := make([]*Client, n)
	for i, token := range tokens {
		shoppers[i] = s.Guest.As(token).On(i)
	}
	return shoppers
}

// Shopper makes one signed-in test shopper.
func (s *Shop) Shopper() *Client {
	s.t.Helper()
	return s.Shoppers(1)[0]
}

// Credentials is the body that signs up or in with Password.
func Credentials(email string) JSON { return JSON{"email": email, "password": Password} }

// Buy asks for an order. With a nil body it is for one unit of the only item.
func (c *Client) Buy(sale Sale, body JSON) *Answer { return c.Post(sale.Path()+"/orders", body) }

// Cancel asks to cancel an order.
func (c *Client) Cancel(order Order) *Answer { return c.Post(order.Path()+"/cancel", nil) }

// Captcha gets an image captcha.
func (c *Client) Captcha(sale Sale) Captcha {
	c.shop.t.Helper()
	return Read[Captcha](c.Post(sale.Path()+"/captchas", nil))
}

// TryCaptcha sends what the shopper typed for a captcha.
func (c *Client) TryCaptcha(sale Sale, id, typed string) *Answer {
	return c.Post(sale.Path()+"/passes", JSON{"captcha_id": id, "captcha_answer": typed})
}

// Pass gets a captcha, solves it and returns the pass.
func (c *Client) Pass(sale Sale) string {
	c.shop.t.Helper()
	id := c.Captcha(sale).ID
	return c.TryCaptcha(sale, id, c.shop.SolveCaptcha(id)).Pass().Pass
}

// SolveCaptcha returns a captcha's digits. It opens the id with the secret in
// the database, so the shop needs no back door for tests.
func (s *Shop) SolveCaptcha(id string) string {
	s.t.Helper()
	var sealed struct{ Answer string }
	Must(s.t, seal.New(s.secret(), "captcha").Open(id, &sealed))
	return sealed.Answer
}

func (s *Shop) secret() (secret []byte) {
	s.t.Helper()
	Must(s.t, s.DB.QueryRow("SELECT secret FROM shop").Scan(&secret))
	return secret
}
