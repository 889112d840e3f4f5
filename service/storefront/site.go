package storefront

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/internal/static"
	"seckill/repository"
	"seckill/service/cache"
	"seckill/service/catalog"
	"seckill/web"
)

const (
	// checkEvery is cheap, since a check that finds no edit reads only memory.
	checkEvery = 250 * time.Millisecond
	// repairEvery bounds how long a file stays wrong that something else changed.
	repairEvery = time.Minute
)

// Site writes the public pages, and all that they load, into a folder that a
// web server can serve without the shop.
type Site struct {
	Dir        string
	Store      *repository.Store
	Brand      *catalog.Brands
	Web        *web.Site
	Storefront *Service
}

// Write brings the folder up to date. A page is written after the files that it
// names, so a reader never finds one missing.
func (s Site) Write(ctx context.Context) error {
	for name, content := range s.Web.Assets() {
		if err := publish(s.path(name), static.New(content, "", "")); err != nil {
			return err
		}
	}
	read := s.Store.Read(ctx)
	shop, err := s.writeBrand(read)
	if err != nil {
		return err
	}
	if err := s.writeSales(read, shop); err != nil {
		return err
	}
	list, err := s.Storefront.ListPage()
	if err != nil {
		return err
	}
	return publish(s.path("index.html"), list)
}

// Job keeps the folder current. Processes may share a folder: one that writes
// an old page then learns of the edit that it missed, and writes again.
func (s Site) Job(changes *cache.Changes) job.Job {
	var written edition
	var repairAt time.Time
	return job.Job{Name: "write the static pages", Every: checkEvery, Run: func(ctx context.Context) error {
		// Taken before the database is read, so an edit during the read counts as unwritten.
		version := changes.Version(cache.Catalog())
		list, err := s.Storefront.ListPage()
		if err != nil {
			return err
		}
		current := edition{version, string(list.Plain)}
		if current == written && time.Now().Before(repairAt) {
			return nil
		}
		if err := s.Write(ctx); err != nil {
			return err
		}
		written, repairAt = current, time.Now().Add(repairEvery)
		return nil
	}}
}

// edition tells one state of the site from the next. The list is part of it
// because it also changes without an edit, as ended sales drop off.
type edition struct {
	version int64
	list    string
}

func (s Site) writeBrand(read repository.Reader) (domain.Shop, error) {
	shop, err := s.Brand.Read(read)
	if theme := web.ThemePath(shop.Colour); err == nil && shop.Colour != "" {
		err = replace(s.path(theme), web.Theme(theme))
	}
	return shop, errors.Join(err, s.writePicture(read, shop.Logo))
}

func (s Site) writeSales(read repository.Reader, shop domain.Shop) error {
	// The ids are read first, so that a sale made meanwhile is not taken for a withdrawn one.
	ids, err := read.SaleIDs()
	if err != nil {
		return err
	}
	onShow := map[domain.ID]bool{}
	for page := (domain.Page{Limit: domain.MaxPageLimit}); ; {
		sales, err := read.Sales(false, page)
		if err != nil {
			return err
		}
		for _, sale := range sales {
			if page.After = int64(sale.ID); sale.Hidden() {
				continue
			}
			if err := s.writeSale(read, shop, sale); err != nil {
				return err
			}
			onShow[sale.ID] = true
		}
		if len(sales) < domain.MaxPageLimit {
			break
		}
	}
	for _, id := range slices.DeleteFunc(ids, func(id domain.ID) bool { return onShow[id] }) {
		if err := withdraw(s.salePath(id)); err != nil {
			return err
		}
	}
	return nil
}

func (s Site) writeSale(read repository.Reader, shop domain.Shop, sale *domain.Sale) error {
	for _, address := range sale.Product.Pictures {
		if err := s.writePicture(read, address); err != nil {
			return err
		}
	}
	html, err := s.Web.Sale(shop, sale)
	if err != nil {
		return err
	}
	return publish(s.salePath(sale.ID), static.New(html, "", ""))
}

// writePicture trusts a file that is there, since its name is a hash of its content.
func (s Site) writePicture(read repository.Reader, address string) error {
	if !strings.HasPrefix(address, domain.PicturePath) {
		return nil
	}
	if _, err := os.Stat(s.path(address)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	picture, err := read.Picture(path.Base(address))
	if err != nil {
		return err
	}
	return replace(s.path(address), picture.Content)
}

func (s Site) salePath(id domain.ID) string { return s.path(id.String() + ".html") }

func (s Site) path(address string) string { return filepath.Join(s.Dir, filepath.FromSlash(address)) }
