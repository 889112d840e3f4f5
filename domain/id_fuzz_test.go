package domain_test

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"seckill/domain"
)

func FuzzParseID(f *testing.F) {
	for _, text := range []string{"", "0", "1", "007", "+5", "-5", " 5", "0x10", "1_0", "１", "9223372036854775807", "9223372036854775808"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var want domain.ID
		if n, ok := new(big.Int).SetString(text, 10); ok && n.IsInt64() && n.Sign() > 0 {
			want = domain.ID(n.Int64())
		}
		id := domain.ParseID(text)
		if id != want || domain.ParseID(id.String()) != id {
			t.Fatalf("%q gives %d, want %d", text, id, want)
		}
		var sent domain.ID
		if err := sent.UnmarshalText([]byte(text)); sent != id || (err == nil) != (id != 0 || text == "0") {
			t.Fatalf("%q gives %d in a path, and %d, %v in a body", text, id, sent, err)
		}
	})
}

// Text names an order only if it spells that order's id, whatever the case and padding.
func FuzzParseOrderID(f *testing.F) {
	for _, text := range []string{"", "S12N345", " s012n0345\n", "12N345", "S12", "SN", "S1N2N3", "S-1N1", "S1N+1", "S1N4294967296", "S2147483648N1"} {
		f.Add(text)
	}
	padding := regexp.MustCompile(`([SN])0+([0-9])`)
	f.Fuzz(func(t *testing.T, text string) {
		id := domain.ParseOrderID(text)
		spelt := padding.ReplaceAllString(strings.ToUpper(strings.TrimSpace(text)), "$1$2")
		if id < 0 || id != 0 && id.String() != spelt {
			t.Fatalf("%q gives %s", text, id)
		}
	})
}

func FuzzOrderIDRoundTrip(f *testing.F) {
	f.Add(uint32(12), uint32(345))
	f.Add(uint32(math.MaxInt32), uint32(math.MaxUint32))
	f.Add(uint32(math.MaxInt32+1), uint32(1))
	f.Fuzz(func(t *testing.T, sale, number uint32) {
		text := fmt.Sprintf("S%dN%d", sale, number)
		switch id := domain.ParseOrderID(text); {
		case sale > math.MaxInt32:
			if id != 0 {
				t.Fatalf("%s is out of range, and gives %s", text, id)
			}
		case id.Sale() != domain.ID(sale) || id.Number() != int64(number) || id.String() != text || domain.ParseOrderID(strings.ToLower(text)) != id:
			t.Fatalf("%s gives %s", text, id)
		}
	})
}
