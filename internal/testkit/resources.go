package testkit

import "time"

// These types repeat the server's on purpose: a field renamed there must fail
// a test, as it would fail a client.

// List is one page of a list.
type List[T any] struct {
	Data []T
	Next string
}

// Session is the answer to signing up or in.
type Session struct {
	Token string
	User  User
}

// User is an account.
type User struct {
	ID, Email, Role, Name   string
	Kind, Subject, Language string
	Blocked                 bool
	EmailVerified           bool `json:"email_verified"`
	TwoStep                 bool `json:"two_step"`
}

// Product is a product with its variants.
type Product struct {
	ID, Title, Description string
	Pictures               []string
	Archived               bool
	Variants               []Variant
}

// Path is the product's address under /api/v1.
func (p Product) Path() string { return "/admin/products/" + p.ID }

// Variant is one size or colour.
type Variant struct {
	ID, SKU, Name string
	Price, Stock  int
	Archived      bool
}

// Sale is a sale as it stood when it was read.
type Sale struct {
	ID, State string
	Product   Product
	Products  []Product
	Gates     []string
	Items     []Item
	StartsAt  time.Time `json:"starts_at"`
	EndsAt    time.Time `json:"ends_at"`
}

// Path is the address of the sale's page, and of its JSON under /api/v1.
func (s Sale) Path() string { return "/sales/" + s.ID }

// AdminPath is the sale's address for staff, under /api/v1.
func (s Sale) AdminPath() string { return "/admin" + s.Path() }

// Item is one variant in a sale.
type Item struct {
	VariantID              string `json:"variant_id"`
	ProductID              string `json:"product_id"`
	Price, Stock, Allotted int
	GivenBack              int `json:"given_back"`
	Waiting                int
}

// Order is one purchase.
type Order struct {
	ID, Status, Currency, Title string
	SaleID                      string `json:"sale_id"`
	UserID                      string `json:"user_id"`
	VariantID                   string `json:"variant_id"`
	Quantity, Subtotal, Total   int
	UnitPrice                   int       `json:"unit_price"`
	CreatedAt                   time.Time `json:"created_at"`
	ExpiresAt                   time.Time `json:"expires_at"`
	Email                       string
	Address                     *Address
	Shipment                    *Shipment
	Payments                    []Payment
	Refunds                     []Refund
}

// Path is the order's address under /api/v1.
func (o Order) Path() string { return "/orders/" + o.ID }

// AdminPath is the order's address for staff, under /api/v1.
func (o Order) AdminPath() string { return "/admin" + o.Path() }

// Address is whom to contact about an order, and where it goes.
type Address struct{ Email, Name, Phone, Line1, Line2, District, City, Region, Postcode, Country string }

// Shipment is how an order went out.
type Shipment struct {
	Carrier        string
	TrackingNumber string `json:"tracking_number"`
}

// Payment is one attempt to pay.
type Payment struct {
	ID, Method, Status, Currency, Reference string
	URL, Instructions, Dispute              string
	Amount                                  int
	Applied                                 bool
}

// Refund is money that goes back.
type Refund struct {
	ID, Status, Reason, Reference string
	PaymentID                     string `json:"payment_id"`
	Amount                        int
}

// Event is a numbered fact about a sale.
type Event struct {
	Type    string
	Number  int
	OrderID string `json:"order_id"`
	Detail  JSON
	Test    bool
}

// Captcha holds either an image or audio, as a data URL.
type Captcha struct{ ID, Image, Audio string }
