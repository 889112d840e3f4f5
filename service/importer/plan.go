package importer

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"seckill/domain"
	"seckill/repository"
)

// plan compares a file's products with the stored ones, and gathers what to write.
type plan struct {
	*Report
	writes
	*stored
	store *repository.Store
	shop  domain.Shop

	inSale map[domain.ID]bool
	// matched holds the row that each stored product was matched to.
	matched map[domain.ID]int
}

func newPlan(store *repository.Store, read repository.Reader, shop domain.Shop, catalog *stored, report *Report) (*plan, error) {
	p := &plan{Report: report, stored: catalog, store: store, shop: shop, inSale: map[domain.ID]bool{}, matched: map[domain.ID]int{}}
	p.hadPictures = map[domain.ID][]string{}
	inSale, err := read.ProductIDsInSales()
	for _, id := range inSale {
		p.inSale[id] = true
	}
	return p, err
}

// find matches a product of the file to a stored one: by handle, else by one of its SKUs, else by title if the
// file gives no handle. A SKU matches an archived product only if the title does too, since the SKU may have been
// reused.
func (p *plan) find(given *product) *domain.Product {
	if stored := p.byHandle[given.handle]; stored != nil {
		return stored
	}
	for _, v := range given.variants {
		if stored := p.bySKU[v.sku]; stored != nil && (!stored.Archived || stored.Title == given.title) {
			return stored
		}
	}
	for _, stored := range p.byTitle[domain.Composed(given.title)] {
		if given.handle == "" && p.matched[stored.ID] == 0 {
			return stored
		}
	}
	return nil
}

func (p *plan) add(given *product) {
	stored := p.find(given)
	pairs, isValid := p.pairValid(given, stored)
	if !isValid {
		return
	}
	p.checkOptions(given, pairs, stored)
	p.count(given, stored == nil)
	var pictures []string
	if stored == nil {
		stored = &domain.Product{
			ID:          p.store.NewID(),
			Handle:      given.handle,
			Title:       given.title,
			Description: given.description,
			Pictures:    p.withPictures(given, []string{}),
			CreatedAt:   p.store.Now(),
		}
		if stored.Handle == "" {
			stored.Handle = p.taken.Take(domain.HandleOf(given.title))
		}
		p.newProducts = append(p.newProducts, stored)
		p.NewProducts++
		pictures = stored.Pictures
	} else {
		p.matched[stored.ID] = given.row
		pictures = p.compareProduct(given, stored)
	}
	for i, v := range given.variants {
		v.picture = pictureAmong(pictures, v.picture)
		if pairs[i] != nil {
			p.compareVariant(v, pairs[i], stored)
			continue
		}
		if v.picture != "" && p.matched[stored.ID] != 0 {
			p.hadPictures[stored.ID] = stored.Pictures
		}
		p.newVariants = append(p.newVariants, &domain.Variant{
			ID:        p.store.NewID(),
			ProductID: stored.ID,
			SKU:       orNil(v.sku),
			Name:      v.name,
			Price:     v.price,
			Stock:     v.stock,
			Options:   v.options,
			Picture:   v.picture,
		})
		p.NewVariants++
	}
}

// pairValid drops the variants whose SKU belongs to another product, and pairs the rest with those of the stored
// product, which may be nil. It reports whether anything is left to import.
func (p *plan) pairValid(given *product, stored *domain.Product) ([]*domain.Variant, bool) {
	var have []*domain.Variant
	if stored != nil {
		if first := p.matched[stored.ID]; first != 0 {
			fault := domain.NoteCause("product_matched_twice",
				"By handle or SKU this is the shop's {title:.100q}, which row {row} gives as another product.", stored.Title, first)
			p.faultProduct(given, sku, fault)
			return nil, false
		}
		have = stored.Variants
	}
	given.variants = slices.DeleteFunc(given.variants, func(v *variant) bool {
		if owner := p.bySKU[v.sku]; owner != nil && owner != stored {
			p.faultVariant(v, sku, owner.RefuseSKU("The SKU", v.sku))
		}
		return v.isFaulty
	})
	pairs, count := pair(given.variants, have), len(have)
	for _, old := range pairs {
		if old == nil {
			count++
		}
	}
	if count > domain.MaxVariants {
		p.faultProduct(given, option(1), domain.TooManyVariants())
		return nil, false
	}
	return pairs, len(pairs) > 0
}

func (p *plan) count(given *product, isNew bool) {
	sample := Sample{
		Title:    given.title,
		Variants: len(given.variants),
		Price:    domain.MaxPrice,
		Picture:  cmp.Or(given.pictures...),
		New:      isNew,
	}
	for _, v := range given.variants {
		sample.Stock += v.stock
		sample.Price = min(sample.Price, v.price)
	}
	p.Products++
	p.Variants += sample.Variants
	p.Stock += sample.Stock
	if len(p.Sample) < sampleCount {
		p.Sample = append(p.Sample, sample)
	}
}

// pair finds each given variant among the stored: by SKU, and then by name, in
// order. The result has nil for a new one.
func pair(given []*variant, stored []*domain.Variant) []*domain.Variant {
	pairs, left := make([]*domain.Variant, len(given)), slices.Clone(stored)
	for _, same := range []func(*variant, *domain.Variant) bool{
		func(v *variant, old *domain.Variant) bool { return old.SKU != nil && *old.SKU == v.sku },
		func(v *variant, old *domain.Variant) bool { return old.Name == v.name && !old.Archived },
		func(v *variant, old *domain.Variant) bool { return old.Name == v.name },
	} {
		for i, v := range given {
			if j := slices.IndexFunc(left, func(old *domain.Variant) bool { return same(v, old) }); j >= 0 && pairs[i] == nil {
				pairs[i] = left[j]
				left = slices.Delete(left, j, j+1)
			}
		}
	}
	return pairs
}

// withPictures adds the given pictures to those that a product has.
func (p *plan) withPictures(given *product, have []string) []string {
	for _, address := range given.pictures {
		switch {
		case pictureAmong(have, address) != "":
		case strings.HasPrefix(address, domain.PicturePath):
			p.Skipped.add(p.names[pictures],
				domain.NoteCause("picture_of_another", "A picture that was uploaded to another shop or product is left out. Upload it here."), given.row)
		case len(have) < domain.MaxPictures:
			have = append(slices.Clip(have), address)
		default:
			p.Skipped.add(p.names[pictures], tooManyPictures(), given.row)
		}
	}
	return have
}

// noteChange adds a difference to the report, and returns whether to apply it. A product in a sale is left as it
// is.
func (p *plan) noteChange(product domain.ID, row int, f field, what *domain.Error) bool {
	if p.inSale[product] {
		what.Message += " Not applied, as the product is in a sale."
		params := map[string]any{"in_sale": true}
		maps.Copy(params, what.Params)
		what.Params = params
	}
	p.Differences.add(p.names[f], what, row)
	return !p.inSale[product]
}

// compareProduct plans the changes to a stored product. It never removes anything: what the file leaves blank
// stays as it is. It returns the pictures that the product will have.
func (p *plan) compareProduct(given *product, stored *domain.Product) []string {
	next, changed := *stored, false
	if stored.Archived {
		p.Warnings.add(p.names[title],
			domain.NoteCause("product_stays_archived", "The product is archived in the shop, and stays so."), given.row)
	}
	if given.title != stored.Title {
		what := domain.NoteCause("title_changes", "The title changes from {from:q} to {to:q}.", stored.Title, given.title)
		if p.noteChange(stored.ID, given.row, title, what) {
			next.Title, changed = given.title, true
		}
	}
	// Reading CSV turns CRLF into LF, which is no change.
	unchanged := []string{"", stored.Description, strings.ReplaceAll(stored.Description, "\r\n", "\n")}
	if !slices.Contains(unchanged, given.description) &&
		p.noteChange(stored.ID, given.row, description, domain.NoteCause("description_changes", "The description changes.")) {
		next.Description, changed = given.description, true
	}
	all := p.withPictures(given, stored.Pictures)
	if len(all) > len(stored.Pictures) &&
		p.noteChange(stored.ID, given.row, pictures, domain.NoteCause("pictures_added", "Pictures are added.")) {
		next.Pictures, changed = all, true
	}
	if changed {
		p.changedProducts = append(p.changedProducts, &next)
		p.ChangedProducts++
		p.hadPictures[stored.ID] = stored.Pictures
	}
	return next.Pictures
}

func (p *plan) compareVariant(given *variant, stored *domain.Variant, of *domain.Product) {
	next := *stored
	change := func(f field, what, from, to string) bool {
		return from != to &&
			p.noteChange(stored.ProductID, given.row, f, domain.NoteCause("variant_changes", "The {what} changes from {from:q} to {to:q}.", what, from, to))
	}
	if given.price != stored.Price && change(price, "price", p.shop.Decimal(stored.Price), p.shop.Decimal(given.price)) {
		next.Price = given.price
	}
	if given.name != "" && change(option(1), "variant's name", stored.Name, given.name) {
		next.Name = given.name
	}
	if given.sku != "" && change(sku, "SKU", *cmp.Or(stored.SKU, new("")), given.sku) {
		next.SKU = &given.sku
	}
	if len(given.options) > 0 && change(option(1), "choice of options", describeOptions(stored.Options), describeOptions(given.options)) {
		next.Options = given.options
	}
	if given.picture != "" && given.picture != stored.Picture &&
		p.noteChange(of.ID, given.row, pictures, domain.NoteCause("variant_picture_changes", "The variant's picture changes.")) {
		next.Picture = given.picture
	}
	if given.stockText != "" && given.stock != stored.Stock {
		what := domain.NoteCause("stock_differs",
			"The file has {in_file} in stock and the shop {in_stock}. Not applied: stock is set only on new variants.",
			given.stock, stored.Stock)
		p.Differences.add(p.names[stock], what, given.row)
	}
	if !reflect.DeepEqual(&next, stored) {
		p.hadPictures[of.ID] = of.Pictures
		p.changedVariants = append(p.changedVariants, &next)
		p.ChangedVariants++
	}
}

func orNil(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
