package importer

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnEtsyListingBecomesItsVariants(t *testing.T) {
	const header = "TITLE,PRICE,QUANTITY,IMAGE1,IMAGE2,VARIATION 1 NAME,VARIATION 1 VALUES,VARIATION 2 VALUES,SKU\n"
	listing := func(quantity, first, second, skus string) string {
		return fmt.Sprintf("Mug,2,%s,https://a.example/1,https://a.example/2,Colour,%q,%q,%q\n", quantity, first, second, skus)
	}
	twenty := strings.Repeat("a,", 20)
	for name, c := range map[string]struct{ rows, want, warning string }{
		"no variations":         {listing("9", "", "", "M1"), "[|M1|9]", ""},
		"one title twice":       {listing("9", "", "", "M1") + listing("1", "", "", "M2"), "[|M1|9][|M2|1]", ""},
		"two lists":             {listing("6", "Red, Blue", "S,M", ""), "[Red / S||2 Red / M||2 Blue / S||1 Blue / M||1]", "equal share"},
		"SKUs in another order": {listing("4", "White", "XS,S", "M-FF-S,M-FF-XS"), "[White / XS|M-FF-XS|2 White / S|M-FF-S|2]", ""},
		"SKUs that say nothing": {listing("4", "Red,Blue", "", "17,29"), "[Red||2 Blue||2]", "left out"},
		"SKUs in doubt":         {listing("4", "Blue,Sky Blue", "", "SKY-BLUE,B"), "[Blue||2 Sky Blue||2]", "left out"},
		"one SKU for all":       {listing("1", "Red,Blue", "", "M1"), "[Red|M1|1 Blue||0]", "Only the first"},
		"a faulty quantity":     {listing("many", "Red,Blue", "", ""), `"many" is not a number`, ""},
		"too many in a row":     {listing("1", twenty+twenty, twenty, ""), "at most 500 variants", ""},
		"too many in all":       {strings.Repeat(listing("1", twenty, twenty, ""), 501), "more than 200000 variants", ""},
	} {
		products, report, err := readAlone([]byte(header+c.rows), Options{})
		if err != nil {
			if !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want %q", name, err, c.want)
			}
			continue
		}
		var all []string
		for _, p := range products {
			var variants []string
			for _, v := range p.variants {
				variants = append(variants, fmt.Sprintf("%s|%s|%d", v.name, v.sku, v.stock))
			}
			all = append(all, fmt.Sprint(variants))
		}
		got := strings.Join(all, "")
		if warnings := fmt.Sprint(report.Warnings.List); got != c.want || !strings.Contains(warnings, c.warning) || len(products[0].pictures) != 2 {
			t.Errorf("%s: got %q with %v and %s; want %q, two pictures and %q", name, got, products[0].pictures, warnings, c.want, c.warning)
		}
	}
}
