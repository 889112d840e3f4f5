package domain

import (
	"cmp"
	"strconv"

	"github.com/bojanz/currency"
)

// Brand is what the merchant has chosen for the shop. Any of it may be empty.
type Brand struct {
	Name string `json:"name"`
	// Logo is a picture's address, and Colour is written like #cc2c16.
	Logo     string `json:"logo"`
	Colour   string `json:"colour"`
	TimeZone string `json:"time_zone"`
	// Heading and Picture, which is an address, top the front page.
	Heading string `json:"heading"`
	Picture string `json:"picture"`
	// Seller is the legal name and address, on several lines.
	Seller       string `json:"seller"`
	ContactEmail string `json:"contact_email"`
	// Footer is the Markdown at the foot of every page.
	Footer string `json:"footer"`
	// Pages names the merchant's own pages, oldest first.
	Pages []ArticleLink `json:"pages" gorm:"-"`
}

// Page finds one of the merchant's own pages.
func (b Brand) Page(slug string) (ArticleLink, error) {
	for _, page := range b.Pages {
		if page.Slug == slug {
			return page, nil
		}
	}
	return ArticleLink{}, Missing("page")
}

// ArticleLink names one of the merchant's own pages.
type ArticleLink struct {
	ID    ID     `json:"id"`
	Slug  string `json:"slug"`
	Title string `json:"title"`
	// AtCheckout says that the page is one of the terms of an order.
	AtCheckout bool `json:"at_checkout"`
}

// Path is the page's address in the shop.
func (a ArticleLink) Path() string { return "/pages/" + a.Slug }

// Article is one of the merchant's own pages, such as an imprint.
type Article struct {
	ArticleLink
	Markdown string `json:"markdown"`
}

// Shop is what every page and price needs to know.
type Shop struct {
	Brand
	Currency       string `json:"currency"`
	CurrencyDigits int    `json:"currency_digits"`
	// SignUp says whether shoppers can make accounts with passwords.
	SignUp bool `json:"sign_up"`
	// SignInURL is where shoppers sign in at the merchant's own site, if they do.
	SignInURL string `json:"sign_in_url,omitempty"`
	// PublicURL is where shoppers reach the shop, without a final slash.
	PublicURL string `json:"-"`
	// Methods are the ways to pay that shoppers can be offered.
	Methods []PaymentTerms `json:"-"`
	// MailWaits says that no mail server is set, so that no page may promise a mail.
	MailWaits bool `json:"-"`
}

// With returns the shop with a brand applied. An empty name keeps the shop's own, and an empty time zone is UTC.
func (s Shop) With(brand Brand) Shop {
	brand.Name, brand.TimeZone = cmp.Or(brand.Name, s.Name), cmp.Or(brand.TimeZone, "UTC")
	if brand.Pages == nil {
		brand.Pages = []ArticleLink{}
	}
	s.Brand = brand
	return s
}

// Format writes minor units for people: $19.99, ¥80, KWD 1.250.
func (s Shop) Format(minor int64) string {
	return currency.NewFormatter(currency.NewLocale("en")).Format(s.amount(minor))
}

// Money is an amount in a refusal. It is formatted in the message, and minor units as a parameter.
type Money struct {
	minor int64
	text  string
}

// Money returns minor units of the shop's currency as Money.
func (s Shop) Money(minor int64) Money { return Money{minor, s.Format(minor)} }

func (m Money) String() string { return m.text }

// MarshalJSON writes the minor units.
func (m Money) MarshalJSON() ([]byte, error) { return strconv.AppendInt(nil, m.minor, 10), nil }

// Decimal writes minor units for programs: 19.99, 80, 1.250.
func (s Shop) Decimal(minor int64) string { return s.amount(minor).Number() }

func (s Shop) amount(minor int64) currency.Amount {
	amount, _ := currency.NewAmountFromInt64(minor, s.Currency) // Start-up registers the code.
	return amount
}

// Identity is made once, at first start, and shared by every instance.
type Identity struct {
	// Namespace keeps this shop's Redis keys apart from any other's.
	Namespace string
	// Secret is the root of the keys that sign passes and seal captchas.
	Secret         []byte
	Currency       string
	CurrencyDigits uint8
	// VaultKey is the key that encrypts the stored secrets. It is itself encrypted with the operator's
	// secret key (envelope encryption).
	VaultKey string
	// HeldSince is set while the shop is on hold. The database may then lack the payments made since AskSince, so
	// reopening asks the provider for them.
	HeldSince, AskSince Time
}

// The purposes under which the vault's key seals stored secrets.
const (
	SealsTOTP        = "totp"
	SealsWebhook     = "webhook"
	SealsCertificate = "certificate"
)

// Topic is the kind of thing whose cached copies a change outdates.
type Topic string

// The topics.
const (
	// TopicCatalog covers all that the shop shows, for a rare change such as an import or a new logo.
	TopicCatalog Topic = "catalog"
	// TopicSale covers one sale with its product, or with the id 0 the lists of sales.
	TopicSale Topic = "sale"
	// TopicPictures covers which pictures exist.
	TopicPictures Topic = "pictures"
	// TopicUser covers one user and all their sessions.
	TopicUser Topic = "user"
)

// Subject is one thing whose cached copies a change outdates.
type Subject struct {
	Topic Topic
	ID    ID
}

// Change is a numbered entry in the change log, which tells every process what to invalidate in its caches.
type Change struct {
	Number    int64
	Topic     Topic
	SubjectID ID
}
