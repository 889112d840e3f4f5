package web

import (
	"compress/gzip"
	"embed"
	"fmt"
	"io"
	"io/fs"

	swaggerui "github.com/swaggest/swgui/v5/static"
)

// ReferencePolicy is the content security policy of the API reference. It lets
// the viewer reach the shop and no other host. The viewer's icons are data URLs.
const ReferencePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
	"img-src 'self' data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"

//go:embed reference
var reference embed.FS

// Reference returns the files of the API reference by name: index.html, its own
// script and style sheet, and those of Swagger UI.
func Reference() (map[string][]byte, error) {
	folder, err := fs.Sub(reference, "reference")
	if err != nil {
		return nil, err
	}
	files, err := readAll(folder)
	if err != nil {
		return nil, fmt.Errorf("read the API reference: %w", err)
	}
	for _, name := range []string{"swagger-ui-bundle.js", "swagger-ui.css"} {
		files[name], err = readSwaggerUI(name)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", name, err)
		}
	}
	return files, nil
}

func readSwaggerUI(name string) ([]byte, error) {
	packed, err := swaggerui.FS.Open(name + ".gz")
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	content, err := gzip.NewReader(packed)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(content)
}
