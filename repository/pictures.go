package repository

import (
	"seckill/domain"
)

// Picture returns a picture by name.
func (r Reader) Picture(name string) (*domain.Picture, error) {
	return one[domain.Picture](r.db.Where("name = ?", name), "picture")
}

// InsertPicture stores a picture, unless the same one is there.
func (tx *Tx) InsertPicture(picture *domain.Picture) error {
	return tx.db.Clauses(replacing("name", "name")).Create(picture).Error
}
