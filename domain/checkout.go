package domain

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// Countries whose carriers need a postcode, need a state or province, or have
// no towns to name. Elsewhere those parts may be left out.
const (
	needPostcode = "AR AT AU BE BG BR CA CH CN CY CZ DE DK EE ES FI FR GB GR HR HU ID IL IN IS IT JP KR LI LT LU LV " +
		"MX MY NL NO NZ PH PL PT RO RU SE SG SI SK TH TR TW UA US ZA"
	needRegion = "AU BR CA CN IN JP MX US"
	needNoCity = "GI HK MC MO SG VA"

	maxAddressLine = 200
	maxPostcode    = 20
	maxPhone       = 40
)

// Address is whom to contact about an order, and where it goes.
type Address struct {
	Email    string `json:"email"`
	Name     string `json:"name"`
	Phone    string `json:"phone"`
	Line1    string `json:"line1"`
	Line2    string `json:"line2"`
	City     string `json:"city"`
	Region   string `json:"region"`
	Postcode string `json:"postcode"`
	// Country is an ISO 3166-1 code of two letters.
	Country string `json:"country"`
}

// Check tidies the address, and asks for no more than its country needs.
func (a *Address) Check() (err error) {
	a.Email, err = NormalEmail("email", a.Email)
	if err != nil {
		return err
	}
	a.Country, err = NormalCountry("country", a.Country)
	if err != nil {
		return err
	}
	isIn := func(countries string) bool { return slices.Contains(strings.Fields(countries), a.Country) }
	for _, field := range []struct {
		name       string
		text       *string
		isRequired bool
		most       int
	}{
		{"name", &a.Name, true, maxAddressLine},
		{"phone", &a.Phone, false, maxPhone},
		{"line1", &a.Line1, true, maxAddressLine},
		{"line2", &a.Line2, false, maxAddressLine},
		{"city", &a.City, !isIn(needNoCity), maxAddressLine},
		{"region", &a.Region, isIn(needRegion), maxAddressLine},
		{"postcode", &a.Postcode, isIn(needPostcode), maxPostcode},
	} {
		least := 0
		if field.isRequired {
			least = 1
		}
		*field.text = Plain(*field.text)
		if err := CheckLine(field.name, field.text, least, field.most); err != nil {
			return err
		}
	}
	return nil
}

// NormalCountry reads a country's code in any case, of two letters or three.
func NormalCountry(field, typed string) (string, error) {
	region, err := language.ParseRegion(strings.TrimSpace(typed))
	region = region.Canonicalize()
	if err != nil || !region.IsCountry() {
		return "", Invalid(field, "not_a_country", "must be a country's code, such as US or DE")
	}
	return region.String(), nil
}

// Checkout is the address of one order, and the fee for sending it there.
type Checkout struct {
	OrderID  OrderID
	Shipping int64
	Address  Address `gorm:"embedded"`
}

// Shipment is how an order went out.
type Shipment struct {
	OrderID        OrderID `json:"-"`
	Carrier        string  `json:"carrier"`
	TrackingNumber string  `json:"tracking_number"`
	ShippedAt      Time    `json:"shipped_at"`
}
