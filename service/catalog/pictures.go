package catalog

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/disintegration/imaging"
	"github.com/maypok86/otter/v2"
	_ "golang.org/x/image/webp" // Adds WebP to the formats that imaging reads.

	"seckill/domain"
	"seckill/internal/seal"
	"seckill/internal/slots"
	"seckill/internal/static"
	"seckill/repository"
)

const (
	// MaxPictureBytes bounds an upload, and maxPicturePixels what it unpacks to.
	MaxPictureBytes  = 10 << 20
	maxPicturePixels = 50_000_000
	maxPictures      = 20
	pictureSide      = 1600
	pictureQuality   = 85
	resizeQueue      = 8
	pictureCacheSize = 32 << 20
)

// Pictures stores pictures in the database, where every instance finds them.
type Pictures struct {
	catalog *Service
	key     []byte
	slots   *slots.Slots
	files   *otter.Cache[string, *static.File]
}

// NewPictures returns the picture store.
func NewPictures(catalog *Service, secret []byte, rush *slots.Rush) *Pictures {
	return &Pictures{catalog, seal.Key(secret, "picture"), slots.New(resizeQueue, rush), otter.Must(&otter.Options[string, *static.File]{
		MaximumWeight: pictureCacheSize,
		Weigher:       func(_ string, file *static.File) uint32 { return uint32(file.Size()) },
	})}
}

// Add gives a product one more picture. The upload is decoded and written anew
// as a JPEG, so nothing of it survives but its pixels.
func (p *Pictures) Add(ctx context.Context, productID domain.ID, upload []byte) (product *domain.Product, err error) {
	picture := &domain.Picture{}
	if !p.slots.Do(ctx, func() { picture.Content, err = redraw(upload) }) {
		return nil, domain.Busy()
	}
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(picture.Content)
	picture.Name = p.name(hex.EncodeToString(sum[:12]))

	return p.catalog.change(ctx, productID, func(tx *repository.Tx, product *domain.Product) error {
		if slices.Contains(product.Pictures, domain.PicturePath+picture.Name) {
			return nil
		}
		if len(product.Pictures) >= maxPictures {
			return domain.Refuse(domain.InvalidState, "A product can have at most %d pictures.", maxPictures)
		}
		product.Pictures = append(product.Pictures, domain.PicturePath+picture.Name)
		return tx.InsertPicture(picture)
	})
}

// Remove takes a picture off a product. It stays stored, for the pages and mail
// that link to it.
func (p *Pictures) Remove(ctx context.Context, productID domain.ID, name string) error {
	_, err := p.catalog.change(ctx, productID, func(_ *repository.Tx, product *domain.Product) error {
		i := slices.Index(product.Pictures, domain.PicturePath+name)
		if i < 0 {
			return domain.Missing("picture")
		}
		product.Pictures = slices.Delete(product.Pictures, i, i+1)
		return nil
	})
	return err
}

// File returns a picture, ready to serve.
func (p *Pictures) File(ctx context.Context, name string) (*static.File, error) {
	if hash, _, _ := strings.Cut(name, "-"); name != p.name(hash) {
		return nil, domain.Missing("picture")
	}
	return p.files.Get(ctx, name, otter.LoaderFunc[string, *static.File](func(ctx context.Context, name string) (*static.File, error) {
		picture, err := p.catalog.store.Read(context.WithoutCancel(ctx)).Picture(name)
		if err != nil {
			return nil, err
		}
		return static.New(picture.Content, "image/jpeg", static.Immutable), nil
	}))
}

// name signs a content hash, so that a made-up name is refused without a query.
func (p *Pictures) name(hash string) string {
	mac := hmac.New(sha256.New, p.key)
	mac.Write([]byte(hash))
	return hash + "-" + hex.EncodeToString(mac.Sum(nil)[:4]) + ".jpg"
}

func redraw(upload []byte) ([]byte, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(upload))
	if err != nil || size.Width < 1 || size.Height < 1 {
		return nil, domain.Invalid("picture", "must be a JPEG, PNG, WebP or GIF image")
	}
	if int64(size.Width)*int64(size.Height) > maxPicturePixels {
		return nil, domain.Refuse(domain.TooLarge, "The picture has %d by %d pixels, and may have %d in all.", size.Width, size.Height, maxPicturePixels)
	}
	decoded, err := imaging.Decode(bytes.NewReader(upload), imaging.AutoOrientation(true))
	if err != nil {
		return nil, domain.Invalid("picture", "is damaged (%v)", err)
	}
	fitted := imaging.Fit(decoded, pictureSide, pictureSide, imaging.CatmullRom)
	onWhite := imaging.OverlayCenter(imaging.New(fitted.Rect.Dx(), fitted.Rect.Dy(), color.White), fitted, 1)
	var out bytes.Buffer
	err = imaging.Encode(&out, onWhite, imaging.JPEG, imaging.JPEGQuality(pictureQuality))
	return out.Bytes(), err
}
