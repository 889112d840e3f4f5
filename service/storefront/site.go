package storefront

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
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
	// repairEvery is how often all files are checked even without an edit, in case something else has changed one.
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

// Write brings the folder up to date. It replaces or deletes only the files in the shop's manifest.
func (s Site) Write(ctx context.Context) error {
	read := s.Store.Read(ctx)
	identity, err := read.Identity()
	if err != nil {
		return err
	}
	// The manifest names the shop by a hash of its secret, which never changes, even in a restore.
	folder := manifest{s.Dir, hex.EncodeToString(seal.Key(identity.Secret, "static pages")[:16])}
	// The manifest is read before the database, so that a page which another process adds meanwhile is not taken
	// for a stale one.
	own, err := folder.read()
	if err != nil {
		return err
	}
	files, err := s.files(read)
	if err != nil {
		return err
	}
	var taken []string
	if own == nil || slices.ContainsFunc(files, func(f siteFile) bool { return !own[f.name] }) {
		if own, taken, err = folder.reserve(own, files); err != nil {
			return err
		}
	}
	stale := maps.Clone(own)
	for _, file := range files {
		delete(stale, file.name)
		if slices.Contains(taken, file.name) {
			continue
		}
		if err := folder.write(file); err != nil {
			return fmt.Errorf("writing %s: %w", file.name, err)
		}
	}
	return errors.Join(folder.removeStale(stale), folder.refuse(taken))
}

// Job keeps the folder current. Processes may share a folder: one that writes
// an old page then learns of the edit that it missed, and writes again.
func (s Site) Job(changes *cache.Changes) job.Job {
	var written siteState
	var repairAt time.Time
	return job.Job{Name: "write the static pages", Every: checkEvery, Run: func(ctx context.Context) error {
		// The version is taken before the database is read, so an edit during the read causes another write.
		version := changes.Version(cache.Catalog(), cache.Lists())
		list, err := s.Storefront.ListPage()
		if err != nil {
			return fmt.Errorf("rendering the front page: %w", err)
		}
		current := siteState{version, string(list.Plain)}
		if current == written && time.Now().Before(repairAt) {
			return nil
		}
		err = s.Write(ctx)
		if err == nil || errors.Is(err, errNotOurs) {
			written, repairAt = current, time.Now().Add(repairEvery)
		}
		return err
	}}
}

// siteState changes whenever the site must be written again. It includes the front page, which also changes
// without an edit, as sales start and end.
type siteState struct {
	version int64
	list    string
}

// files lists the site's files in the order of writing. A page follows the files that it links to, so a visitor
// never finds one missing.
func (s Site) files(read repository.Reader) (files []siteFile, err error) {
	add := func(address string, content func() ([]byte, error)) {
		files = append(files, siteFile{strings.TrimPrefix(address, "/"), content})
	}
	added := names{}
	addPictures := func(addresses ...string) {
		for _, address := range addresses {
			if name, stored := strings.CutPrefix(address, domain.PicturePath); stored && !added[name] {
				added[name] = true
				add(address, func() ([]byte, error) { return pictureContent(read, name) })
			}
		}
	}
	for address, content := range s.Web.Assets() {
		add(address, content)
	}
	shop, err := s.Brand.Read(read)
	if err != nil {
		return nil, err
	}
	if theme := web.ThemePath(shop.Colour); shop.Colour != "" {
		add(theme, func() ([]byte, error) { return web.Theme(theme), nil })
	}
	addPictures(shop.Logo, shop.Picture)
	for _, link := range shop.Pages {
		add(link.Path()+".html", func() ([]byte, error) { return s.article(read, shop, link.ID) })
	}
	page := domain.Page{Limit: domain.MaxPageLimit}
	for more := true; more; {
		sales, err := read.Sales(false, page)
		if err != nil {
			return nil, err
		}
		for _, sale := range sales {
			page.After = int64(sale.ID)
			if !sale.Hidden() {
				addPictures(sale.Pictures()...)
				add(sale.ID.String()+".html", func() ([]byte, error) { return s.Web.Sale(shop, sale) })
			}
		}
		more = len(sales) == domain.MaxPageLimit
	}
	front, err := s.Storefront.ListPage()
	add("index.html", func() ([]byte, error) { return front.Plain, nil })
	return files, err
}

func (s Site) article(read repository.Reader, shop domain.Shop, id domain.ID) ([]byte, error) {
	article, err := read.Article(id)
	if err != nil {
		return nil, err
	}
	return s.Web.Article(shop, article)
}

func pictureContent(read repository.Reader, name string) ([]byte, error) {
	picture, err := read.Picture(name)
	if err != nil {
		return nil, err
	}
	return picture.Content, nil
}
