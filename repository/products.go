package repository

import (
	"gorm.io/gorm"

	"seckill/domain"
)

// Product returns a product with its variants.
func (r Reader) Product(id domain.ID) (*domain.Product, error) { return r.product(r.db, id) }

// LockProduct is Product, and keeps other writers of the product waiting.
func (tx *Tx) LockProduct(id domain.ID) (*domain.Product, error) { return tx.product(tx.locking(), id) }

func (r Reader) product(query *gorm.DB, id domain.ID) (*domain.Product, error) {
	product, err := one[domain.Product](query.Where("id = ?", id), "product")
	if err != nil {
		return nil, err
	}
	return product, r.addVariants(product)
}

// Products lists the archived products, or the others, with their variants.
func (r Reader) Products(archived bool, page domain.Page) ([]*domain.Product, error) {
	products, err := all[*domain.Product](newestFirst(r.db.Where("archived = ?", archived), page))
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

// index maps rows by a key, and lists each key once.
func index[T any, K comparable](rows []T, key func(T) K) (map[K]T, []K) {
	byKey := make(map[K]T, len(rows))
	var keys []K
	for _, row := range rows {
		if _, seen := byKey[key(row)]; !seen {
			keys = append(keys, key(row))
		}
		byKey[key(row)] = row
	}
	return byKey, keys
}

// InsertProduct adds a product, without its variants.
func (tx *Tx) InsertProduct(product *domain.Product) error { return tx.db.Create(product).Error }

// UpdateProduct saves a locked product, without its variants.
func (tx *Tx) UpdateProduct(product *domain.Product) error {
	return tx.db.Select("*").Omit("id").Updates(product).Error
}
