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
	maxNameLength   = 100
	maxSellerLength = 1000
	maxFooterLength = 2000
	// An edit invalidates the cached brand at once, so it can live long.
	copyLife = time.Minute
	// brandID is the cached brand's. A negative id belongs to no sale.
	brandID = -1
)

// Brands keeps what the merchant has chosen for the shop: its name, logo,
// colour and time zone, who the seller is, the front page's heading and picture, the footer and their own pages.
type Brands struct {
	store    *repository.Store
	changes  *cache.Changes
	pictures *Pictures
	// defaults is the shop as its settings describe it, before the brand is applied.
	defaults domain.Shop
	copies   *cache.Cache[domain.Brand]
}

// NewBrands returns the service.
func NewBrands(store *repository.Store, layers *cache.Layers, pictures *Pictures, defaults domain.Shop) *Brands {
	copies := cache.New(layers, cache.Source[domain.Brand]{
		Name: "brand", Process: copyLife, Redis: copyLife, Prepare: cache.FromJSON[domain.Brand],
		Load: func(ctx context.Context, _ domain.ID) ([]byte, error) {
			return cache.ToJSON(readBrand(store.Read(ctx)))
		},
	})
	return &Brands{store: store, changes: layers.Changes, pictures: pictures, defaults: defaults, copies: copies}
}

// Shop returns the shop with its cached brand, or without a brand if none can be loaded.
func (s *Brands) Shop() domain.Shop {
	brand, _ := s.copies.Get(brandID)
	return s.defaults.With(brand)
}

// PageLink finds one of the merchant's pages in the cached brand, so that a made-up slug costs no query.
func (s *Brands) PageLink(slug string) (domain.ArticleLink, error) {
	brand, err := s.copies.Get(brandID)
	if err != nil {
		return domain.ArticleLink{}, err
	}
	return brand.Page(slug)
}

// Read returns the shop as it is stored now.
func (s *Brands) Read(read repository.Reader) (domain.Shop, error) {
	brand, err := readBrand(read)
	return s.defaults.With(brand), err
}

func readBrand(read repository.Reader) (domain.Brand, error) {
	brand, err := read.Brand()
	if err == nil {
		brand.Pages, err = read.ArticleLinks()
	}
	return brand, err
}

// Edit holds the fields to change. Those left nil stay, and empty ones are reset.
type Edit struct {
	Name         *string `json:"name"`
	Colour       *string `json:"colour"`
	TimeZone     *string `json:"time_zone"`
	Heading      *string `json:"heading"`
	Seller       *string `json:"seller"`
	ContactEmail *string `json:"contact_email"`
	Footer       *string `json:"footer"`
	// Expected holds values as the editor read them. The edit is refused if they have changed since.
	Expected *Edit `json:"expected"`
}

func (e Edit) checkExpected(shop domain.Shop) error {
	if e.Expected == nil {
		return nil
	}
	return domain.Conflicts{
		"name":          domain.Conflict(shop.Name, e.Expected.Name, e.Name),
		"colour":        domain.Conflict(shop.Colour, e.Expected.Colour, e.Colour),
		"time_zone":     domain.Conflict(shop.TimeZone, e.Expected.TimeZone, e.TimeZone),
		"heading":       domain.Conflict(shop.Heading, e.Expected.Heading, e.Heading),
		"seller":        domain.Conflict(shop.Seller, e.Expected.Seller, e.Seller),
		"contact_email": domain.Conflict(shop.ContactEmail, e.Expected.ContactEmail, e.ContactEmail),
		"footer":        domain.Conflict(shop.Footer, e.Expected.Footer, e.Footer),
	}.Check()
}

// Edit changes the brand.
func (s *Brands) Edit(ctx context.Context, edit Edit) (domain.Shop, error) {
	if edit.Colour != nil {
		if err := checkColour(edit.Colour); err != nil {
			return domain.Shop{}, err
		}
	}
	return s.change(ctx, func(_ *repository.Tx, brand *domain.Brand) error {
		if err := edit.checkExpected(s.defaults.With(*brand)); err != nil {
			return err
		}
		domain.Patch(&brand.Name, edit.Name)
		domain.Patch(&brand.Colour, edit.Colour)
		domain.Patch(&brand.TimeZone, edit.TimeZone)
		domain.Patch(&brand.Heading, edit.Heading)
		domain.Patch(&brand.Seller, edit.Seller)
		domain.Patch(&brand.ContactEmail, edit.ContactEmail)
		domain.Patch(&brand.Footer, edit.Footer)
		return cmp.Or(
			domain.CheckLine("name", &brand.Name, 0, maxNameLength),
			domain.CheckLine("heading", &brand.Heading, 0, maxNameLength),
			domain.CheckZone(&brand.TimeZone),
			domain.CheckText("seller", &brand.Seller, 0, maxSellerLength),
			checkContact(&brand.ContactEmail),
			domain.CheckText("footer", &brand.Footer, 0, maxFooterLength),
		)
	})
}

// Spot is a place in the brand that holds a picture.
type Spot struct {
	side      int
	extension string
	address   func(*domain.Brand) *string
}

// Logo is the picture beside the shop's name. It is a PNG, which keeps what is transparent.
func Logo() Spot { return Spot{logoSide, ".png", func(b *domain.Brand) *string { return &b.Logo }} }

// FrontPicture is the picture that heads the front page.
func FrontPicture() Spot {
	return Spot{pictureSide, ".jpg", func(b *domain.Brand) *string { return &b.Picture }}
}

// SetPicture puts an uploaded image in a spot.
func (s *Brands) SetPicture(ctx context.Context, spot Spot, upload []byte) (domain.Shop, error) {
	picture, err := s.pictures.prepare(ctx, upload, spot.side, spot.extension)
	if err != nil {
		return domain.Shop{}, err
	}
	return s.change(ctx, func(tx *repository.Tx, brand *domain.Brand) error {
		*spot.address(brand) = domain.PicturePath + picture.Name
		return tx.InsertPicture(picture)
	})
}

// RemovePicture leaves a spot empty.
func (s *Brands) RemovePicture(ctx context.Context, spot Spot) error {
	_, err := s.change(ctx, func(_ *repository.Tx, brand *domain.Brand) error {
		*spot.address(brand) = ""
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
		if brand.Pages, err = tx.ArticleLinks(); err != nil {
			return err
		}
		had := []string{brand.Logo, brand.Picture}
		if err := work(tx, &brand); err != nil {
			return err
		}
		if err := tx.UpdateBrand(brand); err != nil {
			return err
		}
		s.changes.Note(tx, cache.Catalog())
		return deleteUnused(tx, without(had, []string{brand.Logo, brand.Picture})...)
	})
	return s.defaults.With(brand), err
}

// checkColour also rewrites the colour as #rrggbb.
func checkColour(typed *string) error {
	*typed = strings.TrimSpace(*typed)
	if *typed == "" {
		return nil
	}
	colour, err := colorful.Hex("#" + strings.TrimPrefix(*typed, "#"))
	if err != nil {
		return domain.Invalid("colour", "not_a_colour", "must be a colour such as #cc2c16")
	}
	*typed = colour.Hex()
	return nil
}

func checkContact(email *string) (err error) {
	*email = strings.TrimSpace(*email)
	if *email != "" {
		*email, err = domain.NormalEmail("contact_email", *email)
	}
	return err
}
