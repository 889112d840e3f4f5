package handler

import (
	"errors"
	"io"
	"net/http"
	"time"

	"seckill/domain"
	"seckill/service/importer"
)

func (h *handlers) importProducts(c *call) error {
	dryRun := c.DefaultQuery("dry_run", "false")
	if err := domain.CheckOneOf("dry_run", dryRun, "true", "false"); err != nil {
		return err
	}
	connection, deadline := http.NewResponseController(c.Writer), time.Now().Add(transferTimeout)
	if err := errors.Join(connection.SetReadDeadline(deadline), connection.SetWriteDeadline(deadline)); err != nil {
		return err
	}
	report, err := h.Importer.Import(c.Request.Context(), c.Request.Body, c.Request.ContentLength,
		importer.Options{DryRun: dryRun == "true", Encoding: c.Query("encoding")})
	if dryRun == "true" {
		return c.ok(report, err)
	}
	return c.created(report, err)
}

func (h *handlers) exportProducts(c *call) error {
	return c.download("products.csv", "text/csv; charset=utf-8", func(to io.Writer) error {
		return h.Importer.Export(c.Request.Context(), to)
	})
}
