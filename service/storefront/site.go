package storefront

import (
	"context"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/internal/seal"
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

// siteFile is a file that the site needs.
type siteFile struct {
	name    string
	content func() ([]byte, error)
}

// Write brings the folder up to date, and touches only the files on the shop's list.
func (s Site) Write(ctx context.Context) error {
	read := s.Store.Read(ctx)
	identity, err := read.Identity()
	if err != nil {
		return err
	}
	// The secret is as old as the shop, and a restore keeps it.
	list := fileList{s.Dir, hex.EncodeToString(seal.Key(identity.Secret, "static pages")[:16])}
	// The list is read before the database, so that a page which another process adds meanwhile is not taken for a stale one.
	own, err := list.read()
	if err != nil {
		return err
	}
	files, err := s.files(read)
	if err != nil {
		return err
	}
	var taken []string
	if own == nil || slices.ContainsFunc(files, func(f siteFile) bool { return !own[f.name] }) {
		if own, taken, err = list.claim(own, files); err != nil {
			return err
		}
	}
	stale := maps.Clone(own)
	for _, file := range files {
		delete(stale, file.name)
		if slices.Contains(taken, file.name) {
			continue
		}
		if err := list.write(file); err != nil {
			return err
		}
	}
	return errors.Join(list.removeStale(stale), list.refuse(taken))
}

// Job keeps the folder current. Processes may share a folder: one that writes
// an old page then learns of the edit that it missed, and writes again.
func (s Site) Job(changes *cache.Changes) job.Job {
	var written edition
	var repairAt time.Time
	return job.Job{Name: "write the static pages", Every: checkEvery, Run: func(ctx context.Context) error {
		// Taken before the database is read, so an edit during the read counts as unwritten.
		version := changes.Version(cache.Catalog(), cache.Lists())
		list, err := s.Storefront.ListPage()
		if err != nil {
			return err
		}
		current := edition{version, string(list.Plain)}
		if current == written && time.Now().Before(repairAt) {
			return nil
		}
		if err = s.Write(ctx); err == nil || errors.Is(err, errNotOurs) {
			written, repairAt = current, time.Now().Add(repairEvery)
		}
		return err
	}}
}

// edition tells one state of the site from the next. The list is part of it
// because it also changes without an edit, as ended sales drop off.
type edition struct {
	version int64
	list    string
}

// files puts a page after the files that it names, so a reader never finds one missing.
func (s Site) files(read repository.Reader) (files []siteFile, err error) {
	add := func(address string, content func() ([]byte, error)) {
		files = append(files, siteFile{strings.TrimPrefix(address, "/"), content})
	}
	addPictures := func(addresses ...string) {
		for _, address := range addresses {
			if name, stored := strings.CutPrefix(address, domain.PicturePath); stored {
				add(address, func() ([]byte, error) { return pictureContent(read, name) })
			}
		}
	}
	for address, content := range s.Web.Assets() {
		add(address, func() ([]byte, error) { return content, nil })
	}
	shop, err := s.Brand.Read(read)
	if err != nil {
		return nil, err
	}
	if theme := web.ThemePath(shop.Colour); shop.Colour != "" {
		add(theme, func() ([]byte, error) { return web.Theme(theme), nil })
	}
	addPictures(shop.Logo)
	for page, more := (domain.Page{Limit: domain.MaxPageLimit}), true; more; {
		sales, err := read.Sales(false, page)
		if err != nil {
			return nil, err
		}
		for _, sale := range sales {
			if page.After = int64(sale.ID); !sale.Hidden() {
				addPictures(sale.Product.Pictures...)
				add(sale.ID.String()+".html", func() ([]byte, error) { return s.Web.Sale(shop, sale) })
			}
		}
		more = len(sales) == domain.MaxPageLimit
	}
	front, err := s.Storefront.ListPage()
	add("index.html", func() ([]byte, error) { return front.Plain, nil })
	return files, err
}

func pictureContent(read repository.Reader, name string) ([]byte, error) {
	picture, err := read.Picture(name)
	if err != nil {
		return nil, err
	}
	return picture.Content, nil
}
