package catalog

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/lucasb-eyer/go-colorful"

	"seckill/domain"
	"seckill/repository"
	"seckill/service/cache"
)

const (
	maxNameLength = 100
	// An edit outdates the copies at once.
	copyLife = time.Minute
)

// Brands keeps what the merchant has chosen for the shop: its name, logo,
// colour and time zone.
type Brands struct {
	store    *repository.Store
	changes  *cache.Changes
	pictures *Pictures
	// plain is the shop as its settings alone make it.
	plain  domain.Shop
	copies *cache.Cache[domain.Brand]
}

// NewBrands returns the service.
func NewBrands(store *repository.Store, layers *cache.Layers, pictures *Pictures, plain domain.Shop) *Brands {
	return &Brands{store, layers.Changes, pictures, plain, cache.New(layers, cache.Source[domain.Brand]{
		Name: "brand", Process: copyLife, Redis: copyLife, Prepare: cache.FromJSON[domain.Brand],
		Load: func(ctx context.Context, _ domain.ID) ([]byte, error) { return cache.ToJSON(store.Read(ctx).Brand()) },
	})}
}

// Shop returns a recent copy of the shop, or while there is none to be had, the plain one.
func (s *Brands) Shop() domain.Shop {
	brand, _ := s.copies.Get(-1) // It belongs to no sale.
	return s.plain.With(brand)
}

// Read returns the shop as it is stored now.
func (s *Brands) Read(read repository.Reader) (domain.Shop, error) {
	brand, err := read.Brand()
	return s.plain.With(brand), err
}

// Edit holds the fields to change. Those left nil stay, and empty ones are reset.
type Edit struct {
	Name     *string `json:"name"`
	Colour   *string `json:"colour"`
	TimeZone *string `json:"time_zone"`
}

// Edit changes the brand.
func (s *Brands) Edit(ctx context.Context, edit Edit) (domain.Shop, error) {
	return s.change(ctx, func(_ *repository.Tx, brand *domain.Brand) error {
		domain.Patch(&brand.Name, edit.Name)
		domain.Patch(&brand.Colour, edit.Colour)
		domain.Patch(&brand.TimeZone, edit.TimeZone)
		return cmp.Or(domain.CheckLine("name", &brand.Name, 0, maxNameLength), checkColour(&brand.Colour), domain.CheckZone(&brand.TimeZone))
	})
}

// SetLogo replaces the logo with an uploaded image.
func (s *Brands) SetLogo(ctx context.Context, upload []byte) (domain.Shop, error) {
	logo, err := s.pictures.Logo(ctx, upload)
	if err != nil {
		return domain.Shop{}, err
	}
	return s.change(ctx, func(tx *repository.Tx, brand *domain.Brand) error {
		brand.Logo = domain.PicturePath + logo.Name
		return tx.InsertPicture(logo)
	})
}

// RemoveLogo leaves the name to stand alone.
func (s *Brands) RemoveLogo(ctx context.Context) error {
	_, err := s.change(ctx, func(_ *repository.Tx, brand *domain.Brand) error {
		brand.Logo = ""
		return nil
	})
	return err
}

func (s *Brands) change(ctx context.Context, work func(*repository.Tx, *domain.Brand) error) (domain.Shop, error) {
	var brand domain.Brand
	err := s.store.InTx(ctx, func(tx *repository.Tx) (err error) {
		if brand, err = tx.LockBrand(); err != nil {
			return err
		}
		had := brand.Logo
		if err := work(tx, &brand); err != nil {
			return err
		}
		if err := tx.UpdateBrand(brand); err != nil {
			return err
		}
		s.changes.Note(tx, cache.Catalog())
		return deleteUnused(tx, without([]string{had}, []string{brand.Logo})...)
	})
	return s.plain.With(brand), err
}

func checkColour(typed *string) error {
	if *typed = strings.TrimSpace(*typed); *typed == "" {
		return nil
	}
	colour, err := colorful.Hex("#" + strings.TrimPrefix(*typed, "#"))
	if err != nil {
		return domain.Invalid("colour", "not_a_colour", "must be a colour such as #cc2c16")
	}
	*typed = colour.Hex()
	return nil
}
