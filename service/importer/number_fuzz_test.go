package importer

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"seckill/domain"
)

const maxDigits = 3

// An amount, written in any of the usual ways, is read as that amount.
func FuzzPriceRoundTrip(f *testing.F) {
	styles := []struct{ thousands, mark string }{{"", "."}, {"", ","}, {",", "."}, {".", ","}, {" ", ","}, {"\u202f", ","}, {"'", "."}}
	for style := range styles {
		f.Add(uint64(129_950), uint8(2), uint8(style))
		f.Add(uint64(1299), uint8(0), uint8(style))
		f.Add(uint64(1299), uint8(3), uint8(style))
	}
	n := newNumbers()
	f.Fuzz(func(t *testing.T, units uint64, places, styleNumber uint8) {
		amount, digits, style := int64(units%(2*domain.MaxPrice)), int(places%(maxDigits+1)), styles[int(styleNumber)%len(styles)]
		plain := fmt.Sprintf("%0*d", digits+1, amount)
		text, fraction := plain[:len(plain)-digits], plain[len(plain)-digits:]
		for i := len(text) - 3; i > 0; i -= 3 {
			text = text[:i] + style.thousands + text[i:]
		}
		if fraction != "" {
			text += style.mark + fraction
		}

		// In a file that has shown no decimal mark it may be refused, but never misread.
		for _, n.mark = range []byte{style.mark[0], 0} {
			got, err := n.read("price", digitsOnly(text), digits, domain.MaxPrice)
			if err == nil && (got != amount || got > domain.MaxPrice) || err != nil && amount <= domain.MaxPrice && n.mark != 0 {
				t.Fatalf("%q with the mark %q gives %d, %v, want %d", text, n.mark, got, err, amount)
			}
		}
	})
}

// Whatever is accepted is exactly the number written, under one decimal mark or the other.
func FuzzPriceText(f *testing.F) {
	for _, text := range []string{"", "19.99", "1,299", "1.299,50", "12,34,567.8", ".5", "5.", "1..2", "-1", "1e3", "0.001", "99999999999999999999"} {
		f.Add(text, uint8(2), uint8(len(text)))
	}
	n := newNumbers()
	f.Fuzz(func(t *testing.T, text string, places, mark uint8) {
		digits := int(places % (maxDigits + 1))
		n.mark = "\x00.,"[mark%3]
		got, err := n.read("price", text, digits, domain.MaxPrice)
		if err != nil {
			if domain.CodeOf(err) != domain.InvalidRequest {
				t.Fatalf("%q gives %v, want a refusal", text, err)
			}
			return
		}
		for _, reading := range []*strings.Replacer{strings.NewReplacer(",", ""), strings.NewReplacer(".", "", ",", ".")} {
			exact, ok := new(big.Rat).SetString(fmt.Sprint(reading.Replace(text), "e", digits))
			if ok && exact.Cmp(big.NewRat(got, 1)) == 0 && 0 <= got && got <= domain.MaxPrice {
				return
			}
		}
		t.Fatalf("%q with %d places and the mark %q gives %d", text, digits, n.mark, got)
	})
}
