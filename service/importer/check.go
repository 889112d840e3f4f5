package importer

import (
	"fmt"

	"seckill/domain"
)

// checked holds the products to the catalog's rules, and returns those that have something to sell.
func (r *reader) checked() (products []*product) {
	skuRows, handles := map[string]int{}, map[string]bool{}
	for _, p := range r.products {
		if len(p.variants) == 0 {
			r.Skipped.add(r.column(title), "The product has no variant with a price.", p.row)
			continue
		}
		r.fault(p.row, title, domain.CheckLine("The title", &p.title, 1, domain.MaxTitleLength))
		r.fault(p.row, handle, domain.CheckLine("The handle", &p.handle, 0, domain.MaxTitleLength))
		r.fault(p.row, description, domain.CheckText("The description", &p.description, 0, domain.MaxDescriptionLength))
		if handles[p.handle] {
			p.handle = "" // Only a WooCommerce SKU can repeat.
		}
		handles[p.handle] = true
		r.checkVariants(p, skuRows)
		products = append(products, p)
	}
	return products
}

// checkVariants reports clashes but refuses none, since other shops allow them.
func (r *reader) checkVariants(p *product, skuRows map[string]int) {
	nameRows := map[string]int{}
	for _, v := range p.variants {
		r.fault(v.row, sku, domain.CheckLine("The SKU", &v.sku, 0, domain.MaxSKULength))
		r.fault(v.row, option(1), domain.CheckLine("The variant's name", &v.name, 0, domain.MaxTitleLength))
		if first, taken := skuRows[v.sku]; taken && v.sku != "" {
			r.Notices.add(r.column(sku), fmt.Sprintf("The SKU %q occurs twice. Only the first variant gets it.", v.sku), first, v.row)
			v.sku = ""
		} else {
			skuRows[v.sku] = v.row
		}
		if first, taken := nameRows[v.name]; taken {
			r.Notices.add(r.column(option(1)), fmt.Sprintf("%.100q has the variant %.100q twice. Both are imported.", p.title, v.name), first, v.row)
		} else {
			nameRows[v.name] = v.row
		}
	}
}

func (r *reader) fault(row int, f field, err error) {
	if err != nil {
		r.faults.add(r.column(f), err.Error(), row)
	}
}
