package main

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"seckill/deploy"
	"seckill/internal/localserver"
)

const (
	plainPath = "/plain.html"
	// plainLocation inherits sendfile and open_file_cache, and does nothing else.
	plainLocation = "location = " + plainPath + " { gzip_static off; }\n"
)

// site is nginx with the shipped configuration, on a folder that the shop exported.
type site struct {
	system
	pagePath string
}

func (r *rig) exportedPage(ctx context.Context, label string) (sample, error) {
	s, err := r.site()
	if err != nil {
		return sample{}, err
	}
	return r.reads(ctx, label, s.system, s.pagePath)
}

func (r *rig) plainFile(ctx context.Context, label string) (sample, error) {
	s, err := r.site()
	if err != nil {
		return sample{}, err
	}
	return r.reads(ctx, label, s.system, plainPath)
}

func (r *rig) startSite(ctx context.Context) (*site, error) {
	s, err := r.fullShop()
	if err != nil {
		return nil, err
	}
	dir := r.path("site")
	saleID, page, err := s.exportSale(ctx, dir)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, plainPath), page, 0o600); err != nil {
		return nil, err
	}
	conf := strings.Replace(deploy.Nginx(), "location / {", plainLocation+"location / {", 1)
	nginx, err := localserver.StartNginx(conf, dir, strings.TrimPrefix(s.app.URL, "http://"))
	if err != nil {
		return nil, err
	}
	r.onClose(nginx.Close)

	pagePath := salePagePath + saleID
	served, err := send(ctx, http.MethodGet, nginx.URL+pagePath, http.Header{"Accept-Encoding": {"gzip"}}, nil)
	if err == nil && !bytes.Equal(served, page) {
		err = errors.New("nginx does not send the exported page")
	}
	return &site{system{app: &localserver.Server{Process: nginx.Process, URL: nginx.URL}}, pagePath}, err
}

// exportSale writes the site with a new open sale in it, and returns that sale's
// page as a browser receives it.
func (s *shop) exportSale(ctx context.Context, dir string) (saleID string, gzipped []byte, err error) {
	saleID, err = s.openSale(ctx, s.rig.shoppers)
	if err != nil {
		return "", nil, err
	}
	if _, err := s.command(ctx, "export", "site", dir); err != nil {
		return "", nil, err
	}
	gzipped, err = os.ReadFile(filepath.Join(dir, saleID+".html.gz"))
	return saleID, gzipped, errors.Join(err, s.endSale(ctx, saleID))
}
