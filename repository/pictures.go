package repository

import (
	"slices"

	"seckill/domain"
)

// Picture returns a picture by name.
func (r Reader) Picture(name string) (*domain.Picture, error) {
	return one[domain.Picture](r.db.Where("name = ?", name), "picture")
}

// InsertPicture stores a picture, unless the same one is there. Either way it locks the picture.
func (tx *Tx) InsertPicture(picture *domain.Picture) error {
	return tx.db.Clauses(replacing("name", "name")).Create(picture).Error
}

// PictureUses says what shows a picture.
type PictureUses struct {
	// Product is the title of a product that has the picture, or empty.
	Product                 string
	Logo, FrontPage, Orders bool
}

// LockPicture returns the uses of a picture. No new one can be stored until the transaction ends.
func (tx *Tx) LockPicture(name string) (uses PictureUses, err error) {
	if _, err := one[domain.Picture](tx.locking().Select("name").Where("name = ?", name), "picture"); err != nil {
		return uses, err
	}
	address := domain.PicturePath + name
	err = tx.db.Raw(`SELECT COALESCE((SELECT title FROM products WHERE INSTR(pictures, ?) > 0 LIMIT 1), '') AS product,
		EXISTS (SELECT 1 FROM brand WHERE logo = ?) AS logo, EXISTS (SELECT 1 FROM brand WHERE picture = ?) AS front_page,
		EXISTS (SELECT 1 FROM past_goods WHERE picture = ?) AS orders`,
		`"`+address+`"`, address, address, address).Scan(&uses).Error
	return uses, err
}

// DeletePicture deletes a locked picture, and takes it off the orders that show it.
func (tx *Tx) DeletePicture(name string) error {
	if err := tx.db.Exec("UPDATE past_goods SET picture = '' WHERE picture = ?", domain.PicturePath+name).Error; err != nil {
		return err
	}
	return tx.db.Exec("DELETE FROM pictures WHERE name = ?", name).Error
}

// PastPictures returns the addresses of the uploaded pictures that a product's orders were made with.
func (r Reader) PastPictures(product domain.ID) ([]string, error) {
	return scan[string](r, `SELECT DISTINCT g.picture FROM past_goods g JOIN variants v ON v.id = g.variant_id
		WHERE v.product_id = ? AND g.picture LIKE ? ORDER BY g.picture`, product, domain.PicturePath+"%")
}

// UnusedPictures names the pictures that nothing seems to show. Only LockPicture can tell for sure.
func (r Reader) UnusedPictures() ([]string, error) {
	names, err := scan[string](r, "SELECT name FROM pictures")
	if err != nil {
		return nil, err
	}
	shown, err := scan[string](r, "SELECT picture FROM past_goods UNION SELECT logo FROM brand UNION SELECT picture FROM brand")
	if err != nil {
		return nil, err
	}
	products, err := all[*domain.Product](r.db.Select("pictures").Where("INSTR(pictures, ?) > 0", `"`+domain.PicturePath))
	for _, product := range products {
		shown = append(shown, product.Pictures...)
	}
	used := map[string]bool{}
	for _, address := range shown {
		used[address] = true
	}
	return slices.DeleteFunc(names, func(name string) bool { return used[domain.PicturePath+name] }), err
}
