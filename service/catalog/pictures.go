package catalog

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"image"
	"image/color"
	"mime"
	"path"
	"slices"
	"strings"

	"github.com/disintegration/imaging"
	"github.com/maypok86/otter/v2"

	_ "golang.org/x/image/webp" // Adds WebP to the formats that imaging reads.

	"seckill/domain"
	"seckill/internal/memo"
	"seckill/internal/seal"
	"seckill/internal/slots"
	"seckill/internal/static"
	"seckill/repository"
)

const (
	// MaxPictureBytes bounds an upload, and maxPicturePixels what it unpacks to.
	MaxPictureBytes  = 10 << 20
	maxPicturePixels = 50_000_000
	logoSide         = 320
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
	files   memo.Cache[string, *static.File]
}

// NewPictures returns the picture store.
func NewPictures(catalog *Service, secret []byte, rush *slots.Rush) *Pictures {
	return &Pictures{catalog, seal.Key(secret, "picture"), slots.New(resizeQueue, rush), memo.New(&otter.Options[string, *static.File]{
		MaximumWeight: pictureCacheSize,
		Weigher:       func(_ string, file *static.File) uint32 { return uint32(file.Size()) },
	})}
}

// Add gives a product one more picture, as a JPEG.
func (p *Pictures) Add(ctx context.Context, productID domain.ID, upload []byte) (*domain.Product, error) {
	picture, err := p.prepare(ctx, upload, pictureSide, ".jpg")
	if err != nil {
		return nil, err
	}
	return p.catalog.change(ctx, productID, func(tx *repository.Tx, product *domain.Product) error {
		if slices.Contains(product.Pictures, domain.PicturePath+picture.Name) {
			return nil
		}
		if len(product.Pictures) >= domain.MaxPictures {
			return domain.Refuse(domain.InvalidState, "A product can have at most %d pictures.", domain.MaxPictures)
		}
		product.Pictures = append(product.Pictures, domain.PicturePath+picture.Name)
		return tx.InsertPicture(picture)
	})
}

// Logo makes a small PNG of an upload, which keeps what is transparent. The caller stores it.
func (p *Pictures) Logo(ctx context.Context, upload []byte) (*domain.Picture, error) {
	return p.prepare(ctx, upload, logoSide, ".png")
}

// prepare decodes an upload and writes it anew, so nothing of it survives but its pixels.
func (p *Pictures) prepare(ctx context.Context, upload []byte, side int, extension string) (picture *domain.Picture, err error) {
	picture = &domain.Picture{}
	if !p.slots.Do(ctx, func() { picture.Content, err = redraw(upload, side, extension) }) {
		return nil, domain.Busy()
	}
	sum := sha256.Sum256(picture.Content)
	picture.Name = p.name(hex.EncodeToString(sum[:12]), extension)
	return picture, err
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
	if hash, _, _ := strings.Cut(name, "-"); name != p.name(hash, path.Ext(name)) {
		return nil, domain.Missing("picture")
	}
	return p.files.Get(ctx, name, otter.LoaderFunc[string, *static.File](func(ctx context.Context, name string) (*static.File, error) {
		picture, err := p.catalog.store.Read(context.WithoutCancel(ctx)).Picture(name)
		if err != nil {
			return nil, err
		}
		return static.New(picture.Content, mime.TypeByExtension(path.Ext(name)), static.Immutable), nil
	}))
}

// name signs a content hash, so that a made-up name is refused without a query.
func (p *Pictures) name(hash, extension string) string {
	mac := hmac.New(sha256.New, p.key)
	mac.Write([]byte(hash + extension))
	return hash + "-" + hex.EncodeToString(mac.Sum(nil)[:4]) + extension
}

func redraw(upload []byte, side int, extension string) ([]byte, error) {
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
	fitted, format := imaging.Fit(decoded, side, side, imaging.CatmullRom), imaging.PNG
	if extension == ".jpg" {
		fitted, format = imaging.OverlayCenter(imaging.New(fitted.Rect.Dx(), fitted.Rect.Dy(), color.White), fitted, 1), imaging.JPEG
	}
	var out bytes.Buffer
	err = imaging.Encode(&out, fitted, format, imaging.JPEGQuality(pictureQuality))
	return out.Bytes(), err
}
