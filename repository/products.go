package repository

import (
	"slices"
	"strings"

	"gorm.io/gorm"

	"seckill/domain"
)

// Product returns a product with its variants.
func (r Reader) Product(id domain.ID) (*domain.Product, error) { return r.product(r.db, id) }

// ProductBySKU returns the product that has a SKU, without its variants.
func (r Reader) ProductBySKU(sku string) (*domain.Product, error) {
	return one[domain.Product](r.db.Where("id = (SELECT product_id FROM variants WHERE sku = ?)", sku), "product")
}

// ProductsBySKU returns up to limit of the products that have one of the SKUs, with their variants.
func (r Reader) ProductsBySKU(skus []string, limit int) ([]*domain.Product, error) {
	variants, err := allIn[*domain.Variant](r, skus, func(some []string) *gorm.DB { return r.db.Select("product_id").Where("sku IN ?", some) })
	if err != nil || len(variants) == 0 {
		return nil, err
	}
	_, products := index(variants, func(v *domain.Variant) domain.ID { return v.ProductID })
	return r.products(r.db.Where("id IN " + list(products)).Order("id").Limit(limit))
}

// LockProduct is Product, and keeps other writers of the product waiting.
func (tx *Tx) LockProduct(id domain.ID) (*domain.Product, error) { return tx.product(tx.locking(), id) }

// LockProductsOf locks the products of some variants, in the order of their ids, and returns them with all their variants.
func (tx *Tx) LockProductsOf(variants []domain.ID) ([]*domain.Product, error) {
	products, err := scan[domain.ID](tx.Reader, "SELECT DISTINCT product_id FROM variants WHERE id IN "+list(variants))
	if len(products) == 0 {
		return nil, err
	}
	return tx.products(tx.locking().Where("id IN " + list(products)).Order("id"))
}

func (r Reader) product(query *gorm.DB, id domain.ID) (*domain.Product, error) {
	product, err := one[domain.Product](query.Where("id = ?", id), "product")
	if err != nil {
		return nil, err
	}
	return product, r.addVariants(product)
}

// Products lists the archived products, or the others, with their variants.
// A search is part of a title, or the start of a SKU.
func (r Reader) Products(archived bool, search string, page domain.Page) ([]*domain.Product, error) {
	if search == "" {
		return r.products(newestFirst(r.db.Where("archived = ?", archived), page))
	}
	found, err := r.findProducts(archived, domain.Fold(search), page)
	if err != nil || len(found) == 0 {
		return []*domain.Product{}, err
	}
	return r.products(newestFirst(r.db.Where("id IN "+list(found)), page))
}

// findProducts reads titles and SKUs, newest first, until it has a page of matches. It compares them here, since
// MySQL and SQLite each fold letter case in their own way.
func (r Reader) findProducts(archived bool, folded string, page domain.Page) (found []domain.ID, err error) {
	const atOnce = 1000
	type text struct {
		ID   domain.ID
		Text string
	}
	for next := (domain.Page{After: page.After, Limit: atOnce}); len(found) < page.Limit; {
		titles, err := all[text](newestFirst(r.db.Table("products").Select("id, title AS text").Where("archived = ?", archived), next))
		if err != nil || len(titles) == 0 {
			return found, err
		}
		_, products := index(titles, func(t text) domain.ID { return t.ID })
		skus, err := scan[text](r, "SELECT product_id AS id, sku AS text FROM variants WHERE sku IS NOT NULL AND product_id IN "+list(products))
		if err != nil {
			return nil, err
		}
		skusOf := group(skus, func(t text) domain.ID { return t.ID })
		begins := func(sku text) bool { return strings.HasPrefix(domain.Fold(sku.Text), folded) }
		for _, title := range titles {
			if strings.Contains(domain.Fold(title.Text), folded) || slices.ContainsFunc(skusOf[title.ID], begins) {
				found = append(found, title.ID)
			}
			next.After = int64(title.ID)
		}
	}
	return found, nil
}

// EachProduct visits every product, with its variants, oldest first.
func (r Reader) EachProduct(visit func(*domain.Product) error) error {
	const pageSize = 200 // A product's texts and variants may take most of a megabyte.
	for after := domain.ID(0); ; {
		products, err := r.products(r.db.Where("id > ?", after).Order("id").Limit(pageSize))
		if err != nil || len(products) == 0 {
			return err
		}
		for _, product := range products {
			if err := visit(product); err != nil {
				return err
			}
			after = product.ID
		}
	}
}

func (r Reader) products(query *gorm.DB) ([]*domain.Product, error) {
	products, err := all[*domain.Product](query)
	if err != nil {
		return nil, err
	}
	return products, r.addVariants(products...)
}

func (r Reader) addVariants(products ...*domain.Product) error {
	byID, ids := index(products, func(p *domain.Product) domain.ID { return p.ID })
	variants, err := allIn[*domain.Variant](r, ids, func(some []domain.ID) *gorm.DB {
		return r.db.Where("product_id IN ?", some).Order("id")
	})
	for _, variant := range variants {
		product := byID[variant.ProductID]
		product.Variants = append(product.Variants, variant)
	}
	return err
}

// HandlesLike returns the handles in use that are this one, or begin with it and a hyphen.
func (r Reader) HandlesLike(handle string) ([]string, error) {
	// A full stop is the byte after a hyphen.
	return scan[string](r, "SELECT handle FROM products WHERE handle = ? OR handle > ? AND handle < ?", handle, handle+"-", handle+".")
}

// LockProductPictures locks products, and returns only their ids and pictures.
func (tx *Tx) LockProductPictures(ids []domain.ID) ([]*domain.Product, error) {
	return allIn[*domain.Product](tx.Reader, ids, func(some []domain.ID) *gorm.DB {
		return tx.locking().Select("id", "pictures").Where("id IN ?", some)
	})
}

// InsertProducts adds products, without their variants. A handle in use gives ErrDuplicate.
func (tx *Tx) InsertProducts(products ...*domain.Product) error {
	return tx.db.CreateInBatches(products, tx.wideRowsAtOnce()).Error
}

// UpdateProductTexts saves the titles, descriptions and pictures of stored products.
func (tx *Tx) UpdateProductTexts(products []*domain.Product) error {
	return tx.db.Clauses(replacing("id", "title", "description", "pictures")).CreateInBatches(products, tx.wideRowsAtOnce()).Error
}

// UpdateProduct saves a locked product, without its variants.
func (tx *Tx) UpdateProduct(product *domain.Product) error {
	return tx.db.Select("*").Omit("id").Updates(product).Error
}
