package catalog

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"mime"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"

	"seckill/domain"
	"seckill/internal/bulky"
	"seckill/internal/memo"
	"seckill/internal/seal"
	"seckill/internal/slots"
	"seckill/internal/static"
	"seckill/repository"
	"seckill/service/cache"
)

const (
	logoSide         = 320
	pictureSide      = 1600
	uploadsAtOnce    = 4
	resizeQueue      = 8
	resizeWait       = 20 * time.Second
	pictureCacheSize = 32 << 20
	missWeight       = 1 << 10
)

// Pictures stores pictures in the database, where every instance finds them.
type Pictures struct {
	catalog *Service
	key     []byte
	uploads chan struct{}
	slots   *slots.Slots
	files   memo.Cache[string, pictureCopy]
}

// pictureCopy is a cached picture with its change-log stamp. The file is nil for a picture that has been deleted.
type pictureCopy struct {
	file  *static.File
	stamp int64
}

// NewPictures returns the picture store.
func NewPictures(catalog *Service, secret []byte, rush *slots.Rush) *Pictures {
	files := memo.New(&otter.Options[string, pictureCopy]{
		MaximumWeight: pictureCacheSize,
		Weigher: func(_ string, c pictureCopy) uint32 {
			if c.file == nil {
				return missWeight
			}
			return uint32(c.file.Size())
		},
	})
	return &Pictures{
		catalog: catalog,
		key:     seal.Key(secret, "picture"),
		uploads: make(chan struct{}, uploadsAtOnce),
		slots:   slots.New(resizeQueue, rush),
		files:   files,
	}
}

// Receive runs work, which reads an upload and stores it. Only a few run at once, which bounds the memory of
// uploads.
func (p *Pictures) Receive(ctx context.Context, work func() error) error {
	select {
	case p.uploads <- struct{}{}:
		defer func() { <-p.uploads }()
		return work()
	case <-ctx.Done():
		return domain.Busy()
	}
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
			return domain.Refuse(domain.InvalidState, "too_many_pictures", "A product can have at most {most} pictures.", domain.MaxPictures)
		}
		product.Pictures = append(product.Pictures, domain.PicturePath+picture.Name)
		return tx.InsertPicture(picture)
	})
}

// prepare turns an upload into the picture to store.
func (p *Pictures) prepare(ctx context.Context, upload []byte, side int, extension string) (picture *domain.Picture, err error) {
	if err := checkPicture(upload); err != nil {
		return nil, err
	}
	picture = &domain.Picture{}
	ctx, cancel := context.WithTimeout(ctx, resizeWait)
	defer cancel()
	var ran bool
	p.slots.Do(ctx, func() {
		ran = bulky.Do(ctx, func() { picture.Content, err = redraw(upload, side, extension) })
	})
	if !ran {
		return nil, domain.Busy()
	}
	sum := sha256.Sum256(picture.Content)
	picture.Name = p.name(hex.EncodeToString(sum[:12]), extension)
	return picture, err
}

// Remove takes a picture off a product. It is deleted, unless another product or an order shows it.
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
	if !p.isSigned(name) {
		return nil, domain.Missing("picture")
	}
	changes := p.catalog.changes
	if cached, found := p.files.GetIfPresent(name); found && cached.stamp < changes.Version(cache.Catalog(), cache.Pictures()) {
		p.files.Invalidate(name)
	}
	cached, err := p.files.Get(ctx, name, otter.LoaderFunc[string, pictureCopy](func(ctx context.Context, name string) (pictureCopy, error) {
		loaded := pictureCopy{stamp: changes.Stamp()}
		picture, err := p.catalog.store.Read(context.WithoutCancel(ctx)).Picture(name)
		if err == nil {
			loaded.file = static.New(picture.Content, mime.TypeByExtension(path.Ext(name)), static.Immutable)
		} else if domain.CodeOf(err) != domain.NotFound {
			return loaded, err
		}
		return loaded, nil
	}))
	if err == nil && cached.file == nil {
		return nil, domain.Missing("picture")
	}
	return cached.file, err
}

func (p *Pictures) isSigned(name string) bool {
	hash, _, _ := strings.Cut(name, "-")
	return name == p.name(hash, path.Ext(name))
}

// name builds a picture's name from its content's hash and a short signature, so that a made-up name is refused
// without a query.
func (p *Pictures) name(hash, extension string) string {
	mac := hmac.New(sha256.New, p.key)
	mac.Write([]byte(hash + extension))
	return hash + "-" + hex.EncodeToString(mac.Sum(nil)[:4]) + extension
}
