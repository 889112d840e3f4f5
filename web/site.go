// Package web is the shop's front end: page templates, a style sheet and ES
// modules, embedded as they are written, with no build step. Each is minified
// when it is first served.
//
// A page is the same for everyone and can be cached or exported as a file. It
// holds what a sale is; the modules fetch its stock, its state and everything
// personal from the API.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"seckill/domain"
	"seckill/web/assets/words"
)

// ContentSecurityPolicy is the policy the pages are written for. It allows
// data URLs for pictures and sound because captchas arrive that way, and other
// sites' pictures because an imported product keeps its own.
const ContentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
	"img-src 'self' data: https:; media-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// versionBytes keeps asset addresses short; 48 bits tell releases apart.
const versionBytes = 6

// elementEntry is the module that defines <seckill-sale>.
const elementEntry = "embed/element.js"

//go:embed assets templates
var embedded embed.FS

// Asset returns a file as it is served. The first call minifies it, so a process pays only for what it serves.
type Asset func() ([]byte, error)

// Site renders pages and holds their assets. It is safe for concurrent use.
type Site struct {
	version   string
	assets    map[string]Asset
	templates *template.Template
}

// New loads the embedded templates and assets.
func New() (*Site, error) {
	files, err := readAll(embedded)
	if err != nil {
		return nil, fmt.Errorf("read the front end: %w", err)
	}
	site := &Site{version: contentHash(files), assets: map[string]Asset{}}
	for path, content := range files {
		if name, ok := strings.CutPrefix(path, "assets/"); ok && isServed(name) {
			site.assets[site.assetPath(name)] = sync.OnceValues(func() ([]byte, error) {
				if standIns, ok := bundles[name]; ok {
					return bundle(path, files, standIns)
				}
				return minify(name, content)
			})
		}
	}
	site.templates, err = template.New("").
		Funcs(template.FuncMap{"asset": site.assetPath, "theme": ThemePath, "markdown": prose, "languages": words.Languages}).
		ParseFS(embedded, "templates/*.html")
	if err != nil {
		return nil, fmt.Errorf("parse the page templates: %w", err)
	}
	return site, nil
}

// isServed leaves out the files among the words that only the server reads, such as the mail's templates.
func isServed(name string) bool {
	return !strings.HasPrefix(name, "words/") || strings.HasSuffix(name, ".js")
}

// Version is a hash of every asset and template, for use in cache keys.
func (s *Site) Version() string { return s.version }

// Assets returns each asset by its URL path. All share one folder named after
// Version, so they can be cached for ever and still import each other by
// relative paths.
func (s *Site) Assets() map[string]Asset { return maps.Clone(s.assets) }

// ElementScript is the module that other sites load from a fixed address. It imports this version's <seckill-sale>.
func (s *Site) ElementScript() []byte {
	return fmt.Appendf(nil, "import %q;\n", s.assetPath(elementEntry))
}

// Front renders the front page, with a row for each product of a view.
func (s *Site) Front(shop domain.Shop, front domain.FrontPage) ([]byte, error) {
	var rows []staticRow
	for _, section := range front.Sections {
		for _, sale := range section.Sales {
			rows = append(rows, staticRows(shop, sale)...)
		}
	}
	return s.render("list.html", page{Shop: shop, Rows: rows})
}

// Sale renders one sale's page.
func (s *Site) Sale(shop domain.Shop, sale *domain.Sale) ([]byte, error) {
	return s.render("sale.html", page{Shop: shop, Sale: newStaticSale(shop, sale)})
}

// Article renders one of the merchant's own pages.
func (s *Site) Article(shop domain.Shop, article *domain.Article) ([]byte, error) {
	return s.render("article.html", page{Shop: shop, Article: article})
}

// Shell renders the empty page in which the modules draw the view that its
// address names, or "not found".
func (s *Site) Shell(shop domain.Shop) ([]byte, error) {
	return s.render("shell.html", page{Shop: shop})
}

// Console renders the empty page in which the modules draw the merchant's console.
func (s *Site) Console(shop domain.Shop) ([]byte, error) {
	return s.render("console.html", page{Shop: shop})
}

func (s *Site) render(name string, data page) ([]byte, error) {
	var html bytes.Buffer
	if err := s.templates.ExecuteTemplate(&html, name, data); err != nil {
		return nil, fmt.Errorf("render %s: %w", name, err)
	}
	return html.Bytes(), nil
}

func (s *Site) assetPath(name string) string { return "/assets/" + s.version + "/" + name }

func readAll(tree fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files[path], err = fs.ReadFile(tree, path)
		return err
	})
	return files, err
}

func contentHash(files map[string][]byte) string {
	var manifest []byte
	for _, path := range slices.Sorted(maps.Keys(files)) {
		manifest = fmt.Appendf(manifest, "%x %s\n", sha256.Sum256(files[path]), path)
	}
	sum := sha256.Sum256(manifest)
	return hex.EncodeToString(sum[:versionBytes])
}
