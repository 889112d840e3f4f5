package domain

import (
	"strings"
	"testing"
)

func TestEveryCountryTakesItsOwnExampleAndPrintsEachField(t *testing.T) {
	if len(addressFormats()) < 250 {
		t.Fatalf("the table has %d countries", len(addressFormats()))
	}
	for country := range addressFormats() {
		for _, street := range []string{"a", "路"} {
			example := AddressFormatOf(country).PostcodeExample
			a := Address{Name: "①", Line1: street, Line2: "②", District: "③", City: "④", Region: "⑤", Postcode: "⑥", Country: country}
			label := strings.Join(a.Lines(), "\n")
			for _, part := range street + "①②③④⑤⑥" {
				if strings.Count(label, string(part)) != 1 || strings.ContainsAny(label, "%{") {
					t.Errorf("%s prints %c wrongly:\n%s", country, part, label)
				}
			}
			a.Postcode, a.Phone = strings.ToLower(example), "555 0100"
			if _, err := NormalCountry("country", country); err == nil && !a.FitsCountry() {
				t.Errorf("%s refuses a full address with its example %q", country, example)
			}
		}
	}
}

func TestPostcodesPassAsPeopleSpellThemAndKeepTheirHousehold(t *testing.T) {
	for _, c := range []struct{ country, typed, want string }{
		{"GB", "sw1a 2aa", "SW1A 2AA"}, {"CA", "k1a-0b1", "K1A0B1"}, {"PL", "00950", "00-950"}, {"US", "950141234", "95014-1234"},
		{"JP", "〒１５４－００２３", "154-0023"}, {"JP", "154ー0023", "1540023"}, {"DE", "10 115", "10115"}, {"DE", "d-10115", "10115"},
		{"CH", "CH-8001", "8001"}, {"LV", "1073", "LV-1073"}, {"IR", "۱۱۹۳۶-۱۲۳۴۵", "11936-12345"}, {"HK", "none", "none"},
		{"DE", "1011", ""}, {"DE", "101155", ""}, {"US", "SW1A 2AA", ""}, {"GB", "10115", ""}, {"GB", "1 1AA", ""}, {"CN", "5180", ""},
	} {
		got, fits := AddressFormatOf(c.country).tidyPostcode(c.typed)
		if fits != (c.want != "") || fits && got != c.want {
			t.Errorf("%s %q gives %q, %t, and should give %q", c.country, c.typed, got, fits, c.want)
		}
		typed, tidy := Address{Country: c.country, Postcode: c.typed}, Address{Country: c.country, Postcode: got}
		if typed.Household(1) != tidy.Household(1) {
			t.Errorf("%s %q moves to another household as %q", c.country, c.typed, got)
		}
	}
}

func TestAnAddressIsWrittenInItsCountrysOrder(t *testing.T) {
	for want, a := range map[string]Address{
		"北京市朝阳区|建国路1号|王芳":                           {Name: "王芳", Line1: "建国路1号", District: "朝阳区", City: "北京市", Region: "北京市", Country: "CN"},
		"Fang|1 Keji Road|Shenzhen|Guangdong":       {Name: "Fang", Line1: "1 Keji Road", City: "Shenzhen", Region: "Guangdong", Country: "CN"},
		"〒100-0001|東京都千代田区|1-1|花子":                  {Name: "花子", Line1: "1-1", City: "千代田区", Region: "東京都", Postcode: "100-0001", Country: "JP"},
		"Ada|1 Main St|Austin, TX 73301":            {Name: "Ada", Line1: "1 Main St", City: "Austin", Region: "TX", Postcode: "73301", Country: "US"},
		"Ada|Ring 1|10115 Berlin|Land of the Bears": {Name: "Ada", Line1: "Ring 1", City: "Berlin", Region: "Land of the Bears", Postcode: "10115", Country: "DE"},
	} {
		if got := strings.Join(a.Lines(), "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
