package handler

import (
	"cmp"
	"mime"
	"path"

	"seckill/domain"
	"seckill/internal/static"
	"seckill/web"
)

// reference serves the browsable API reference: its page, or a file that the page loads.
func (h *handlers) reference(c *call) error {
	files, err := h.referenceFiles()
	if err != nil {
		return err
	}
	file := files[cmp.Or(c.Param("name"), "index.html")]
	if file == nil {
		return domain.Missing("file")
	}
	c.Header("Content-Security-Policy", web.ReferencePolicy)
	c.Header("Referrer-Policy", "no-referrer")
	return c.file(file, nil)
}

// prepareReference takes about 2 MB of memory, so it runs only once somebody opens the reference.
func prepareReference() (map[string]*static.File, error) {
	contents, err := web.Reference()
	if err != nil {
		return nil, err
	}
	files := map[string]*static.File{}
	for name, content := range contents {
		files[name] = static.New(content, mime.TypeByExtension(path.Ext(name)), "no-cache")
	}
	return files, nil
}
