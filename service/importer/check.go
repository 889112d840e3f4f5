package importer

import (
	"slices"

	"seckill/domain"
)

// checked applies the catalog's rules to the file's products, and returns those that are valid and have a valid
// variant.
func (r *reader) checked(shop *stored) (products []*product) {
	skuRows := map[string]int{}
	handles := map[string]bool{}
	alike := map[[2]string]int{} // This is the first row of each title and handle, ignoring the handle's punctuation.
	for _, p := range r.products {
		if len(p.variants) == 0 {
			r.Skipped.add(r.column(title), domain.NoteCause("no_priced_variant", "The product has no variant with a price."), p.row)
			continue
		}
		for _, v := range p.variants {
			r.faultVariant(v, sku, domain.CheckLine("The SKU", &v.sku, 0, domain.MaxSKULength))
			r.faultVariant(v, sku, shop.skus.check("The SKU", v.sku))
			r.faultVariant(v, option(1), domain.CheckLine("The variant's name", &v.name, 0, domain.MaxTitleLength))
		}
		isValid := r.checkProduct(p, shop)
		p.variants = slices.DeleteFunc(p.variants, func(v *variant) bool { return v.isFaulty })
		if !isValid || len(p.variants) == 0 {
			continue
		}
		if handles[p.handle] {
			p.handle = "" // Only a WooCommerce SKU can repeat.
		}
		handles[p.handle] = true
		if key := [2]string{p.title, normalName(p.handle)}; alike[key] == 0 {
			alike[key] = p.row
		} else if p.handle != "" {
			warning := domain.NoteCause("handles_alike", "{title:.100q} comes as two products, whose handles differ only in punctuation.", p.title)
			r.Warnings.add(r.column(handle), warning, alike[key], p.row)
		}
		r.warnOfDuplicates(p, skuRows)
		products = append(products, p)
	}
	r.products = nil
	return products
}

func (r *reader) checkProduct(p *product, shop *stored) (isValid bool) {
	isValid = true
	check := func(f field, err error) {
		if err != nil {
			r.faultProduct(p, f, err)
			isValid = false
		}
	}
	check(title, domain.CheckLine("The title", &p.title, 1, domain.MaxTitleLength))
	check(handle, domain.CheckLine("The handle", &p.handle, 0, domain.MaxTitleLength))
	check(description, domain.CheckText("The description", &p.description, 0, domain.MaxDescriptionLength))
	// A WooCommerce file has no handles, so its SKUs serve. A simple product's SKU may have been reported already,
	// as its variant's.
	if r.has(handle) {
		check(handle, shop.handles.check("The handle", p.handle))
	} else if first := p.variants[0]; first.row != p.row || !first.isFaulty {
		check(sku, shop.handles.check("The SKU", p.handle))
	}
	return isValid
}

// warnOfDuplicates warns of repeated SKUs and variant names. They are no faults, since the shops that files come
// from allow them.
func (r *reader) warnOfDuplicates(p *product, skuRows map[string]int) {
	nameRows := map[string]int{}
	for _, v := range p.variants {
		if first, taken := skuRows[v.sku]; taken && v.sku != "" {
			r.Warnings.add(r.column(sku),
				domain.NoteCause("sku_twice", "The SKU {sku:q} occurs twice. Only the first variant gets it.", v.sku), first, v.row)
			v.sku = ""
		} else {
			skuRows[v.sku] = v.row
		}
		if first, taken := nameRows[v.name]; taken {
			warning := domain.NoteCause("variant_twice", "{title:.100q} has the variant {variant:.100q} twice. Both are imported.", p.title, v.name)
			r.Warnings.add(r.column(option(1)), warning, first, v.row)
		} else {
			nameRows[v.name] = v.row
		}
	}
}

func (r *Report) faultVariant(v *variant, f field, err error) {
	if err != nil {
		r.faults.add(r.names[f], err, v.row)
		v.isFaulty = true
	}
}

// faultProduct records a fault against all of a product's rows.
func (r *Report) faultProduct(p *product, f field, cause error) {
	r.faults.add(r.names[f], cause, p.rows()...)
}
