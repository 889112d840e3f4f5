package handler

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"time"

	"seckill/domain"
	"seckill/service/importer"
	"seckill/service/sheet"
)

func (h *handlers) importProducts(c *call) error {
	options := importer.Options{
		DryRun:     c.Query("dry_run") == "true",
		SkipFaulty: c.Query("skip_faulty") == "true",
		Encoding:   c.Query("encoding"),
		Columns:    c.Query("columns"),
	}
	connection, deadline := http.NewResponseController(c.Writer), time.Now().Add(transferTimeout)
	if err := errors.Join(connection.SetReadDeadline(deadline), connection.SetWriteDeadline(deadline)); err != nil {
		return err
	}
	report, err := h.Importer.Import(c.Request.Context(), c.Request.Body, c.Request.ContentLength, options)
	if options.DryRun {
		return c.ok(report, err)
	}
	return c.created(report, err)
}

func (h *handlers) previewItems(c *call) error {
	content, err := c.body(importer.MaxItemBytes)
	if err != nil {
		return err
	}
	return c.ok(h.Importer.PreviewItems(c.Request.Context(), content))
}

func (h *handlers) exportProducts(c *call) error {
	return c.export("products", func(format sheet.Format, to io.Writer) error {
		return h.Importer.Export(c.Request.Context(), format, to)
	})
}

// export streams a table in the format that the query asks for.
func (c *call) export(name string, write func(sheet.Format, io.Writer) error) error {
	format := cmp.Or(sheet.Format(c.Query("format")), sheet.CSV)
	if err := domain.CheckOneOf("format", format, sheet.CSV, sheet.Workbook); err != nil {
		return err
	}
	return c.download(name+"."+string(format), format.MediaType(), func(to io.Writer) error { return write(format, to) })
}
