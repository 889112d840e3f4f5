package handler

import (
	"net/http"
	"strings"

	"seckill/domain"
	"seckill/internal/static"
	"seckill/web"
)

var (
	contentPolicy  = []string{web.ContentSecurityPolicy}
	referrerPolicy = []string{"same-origin"}
)

func (h *handlers) listPage(c *call) error {
	page, err := h.Storefront.ListPage()
	return h.html(c, page, err)
}

func (h *handlers) salePage(c *call) error {
	page, err := h.Storefront.SalePage(c.id())
	return h.html(c, page, err)
}

func (h *handlers) shellPage(c *call) error {
	page, err := h.Storefront.Shell()
	return h.html(c, page, err)
}

func (h *handlers) consolePage(c *call) error {
	page, err := h.Storefront.Console()
	return h.html(c, page, err)
}

func (h *handlers) noRoute(c *call) error {
	if strings.HasPrefix(c.Request.URL.Path, "/api/") {
		return domain.Missing("route")
	}
	return h.html(c, nil, domain.Missing("page"))
}

// html sends a page. For one that is missing it sends the shell, whose script says so.
func (h *handlers) html(c *call, page *static.File, err error) error {
	status := http.StatusOK
	if domain.CodeOf(err) == domain.NotFound {
		status = http.StatusNotFound
		page, err = h.Storefront.Shell()
	}
	if err != nil {
		return err
	}
	header := c.Writer.Header()
	header["Content-Security-Policy"], header["Referrer-Policy"] = contentPolicy, referrerPolicy
	page.Serve(c.Writer, c.Request, status)
	return nil
}

func (h *handlers) asset(c *call) error { return c.file(h.Storefront.Asset(c.Request.URL.Path)) }

func (h *handlers) picture(c *call) error { return c.file(h.Pictures.File(c.ctx(), c.Param("name"))) }

func (h *handlers) openAPI(c *call) error { return c.file(h.spec, nil) }

func (h *handlers) clock(c *call) error {
	return c.ok(map[string]domain.Time{"now": h.Store.Now()}, nil)
}

func (h *handlers) alive(c *call) error { return c.ok(map[string]string{"status": "ok"}, nil) }

// ready asks the database alone, since the shop sells without Redis.
func (h *handlers) ready(c *call) error {
	if h.options.Stopping.Err() != nil {
		return domain.Refuse(domain.Unavailable, "stopping", "This instance is about to stop.")
	}
	return c.ok(map[string]string{"status": "ok"}, h.Store.Ping())
}
