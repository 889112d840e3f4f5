package storefront

import (
	"context"
	"fmt"
	"hash/crc32"
	"mime"
	"path"
	"sync"

	"seckill/domain"
	"seckill/internal/static"
	"seckill/service/cache"
	"seckill/web"
)

func (s *Service) preparePages(layers *cache.Layers) {
	pages := cache.Source[*static.File]{
		Name: "page", Process: editProcessLife, Redis: editRedisLife, Load: s.render,
		// A page depends on the release's assets and on the shop's settings.
		Edition: fmt.Sprintf(":%s:%08x", s.site.Version(), crc32.ChecksumIEEE(fmt.Append(nil, s.shop))),
		Prepare: func(html []byte) (*static.File, error) {
			return static.New(html, "text/html; charset=utf-8", cacheControl), nil
		},
	}
	s.pages = cache.New(layers, pages)
	s.prepareArticles(layers, pages)
	s.element = static.New(s.site.ElementScript(), mime.TypeByExtension(".js"), cacheControl)
	s.assets = map[string]func() (*static.File, error){}
	for name, asset := range s.site.Assets() {
		// Compressing waits for the first request, so a command does not pay for it.
		s.assets[name] = sync.OnceValues(func() (*static.File, error) {
			content, err := asset()
			if err != nil {
				return nil, err
			}
			return static.New(content, mime.TypeByExtension(path.Ext(name)), static.Immutable), nil
		})
	}
}

// render reads the database and not the cached sale, since a page made from a stale copy would outlive that copy.
func (s *Service) render(ctx context.Context, id domain.ID) ([]byte, error) {
	shop, err := s.brand.Read(s.store.Read(ctx))
	switch {
	case err != nil:
		return nil, err
	case id == shellID:
		return s.site.Shell(shop)
	case id == consoleID:
		return s.site.Console(shop)
	case id == listID:
		front, err := s.front(ctx, openingView)
		if err != nil {
			return nil, err
		}
		return s.site.Front(shop, front)
	}
	sale, err := s.store.Read(ctx).Sale(id)
	if err != nil {
		return nil, err
	}
	if sale.Hidden() {
		return nil, domain.Missing("sale")
	}
	return s.site.Sale(shop, sale)
}

// ListPage returns the shop's front page.
func (s *Service) ListPage() (*static.File, error) { return s.pages.Get(listID) }

// SalePage returns the page of a sale that is on show.
func (s *Service) SalePage(id domain.ID) (*static.File, error) {
	if err := s.checkExists(id); err != nil {
		return nil, err
	}
	return s.pages.Get(id)
}

// Shell returns the empty page that scripts fill with a shopper's account and orders.
func (s *Service) Shell() (*static.File, error) { return s.pages.Get(shellID) }

// Console returns the empty page that scripts fill for staff.
func (s *Service) Console() (*static.File, error) { return s.pages.Get(consoleID) }

// Asset returns the script, style or icon at a URL path.
func (s *Service) Asset(urlPath string) (*static.File, error) {
	if urlPath == "/embed.js" {
		return s.element, nil
	}
	if file := s.assets[urlPath]; file != nil {
		return file()
	}
	if sheet := web.Theme(urlPath); sheet != nil {
		return static.New(sheet, "text/css; charset=utf-8", static.Immutable), nil
	}
	return nil, domain.Missing("file")
}
