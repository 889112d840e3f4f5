package domain

import (
	"strings"

	"golang.org/x/text/language"
)

const (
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
	District string `json:"district"`
	City     string `json:"city"`
	Region   string `json:"region"`
	Postcode string `json:"postcode"`
	// Country is an ISO 3166-1 code of two letters.
	Country string `json:"country"`
}

// Check tidies the address, and holds it to its country's format. The refusal lists every field at fault.
func (a *Address) Check() (err error) {
	a.Email, err = NormalEmail("email", a.Email)
	return Together(append([]error{err}, a.checkPlace()...)...)
}

// FitsCountry reports whether all but the email would pass Check.
func (a Address) FitsCountry() bool { return Together(a.checkPlace()...) == nil }

// checkPlace tidies all but the email, and returns each field's refusal or nil.
func (a *Address) checkPlace() []error {
	country, err := NormalCountry("country", a.Country)
	a.Country = country
	faults, format := []error{err}, AddressFormatOf(country)
	for _, field := range []struct {
		name string
		text *string
		most int
	}{
		{"name", &a.Name, maxAddressLine},
		{"phone", &a.Phone, maxPhone},
		{"line1", &a.Line1, maxAddressLine},
		{"line2", &a.Line2, maxAddressLine},
		{"district", &a.District, maxAddressLine},
		{"city", &a.City, maxAddressLine},
		{"region", &a.Region, maxAddressLine},
		{"postcode", &a.Postcode, maxPostcode},
	} {
		// Where a country has regions in place of towns, as the Emirates have, a town will do.
		hasStandIn := field.name == "region" && !format.has("city") && a.City != ""
		least := 0
		if format.needs(field.name) && !hasStandIn {
			least = 1
		}
		*field.text = Plain(*field.text)
		err := CheckLine(field.name, field.text, least, field.most)
		if err == nil && *field.text != "" {
			err = a.checkPattern(field.name, format)
		}
		faults = append(faults, err)
	}
	return faults
}

func (a *Address) checkPattern(field string, format *AddressFormat) error {
	switch field {
	case "phone":
		if format.needs("phone") && PhoneDigits(a.Phone) == "" {
			return Invalid("phone", "not_a_phone", "must be a number that the carrier can call")
		}
	case "postcode":
		tidy, fits := format.tidyPostcode(a.Postcode)
		if !fits {
			return Invalid("postcode", "not_a_postcode", "must be one of that country, such as {example}", format.PostcodeExample)
		}
		a.Postcode = tidy
	}
	return nil
}

// CheckUnlessStored is Check for an address that may be one of some stored ones, any of which may be nil. A stored
// address may be older than today's rules, and is never held to them, so only its email is checked.
func (a *Address) CheckUnlessStored(stored ...*Address) (err error) {
	for _, old := range stored {
		if old == nil {
			continue
		}
		same := *old
		same.Email = a.Email
		if same == *a {
			a.Email, err = NormalEmail("email", a.Email)
			return err
		}
	}
	return a.Check()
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
