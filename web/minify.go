package web

import (
	"fmt"
	"path"

	"github.com/evanw/esbuild/pkg/api"
)

var loaders = map[string]api.Loader{".js": api.LoaderJS, ".css": api.LoaderCSS}

// minify shrinks a module or a style sheet, and returns any other file as it is.
func minify(name string, source []byte) ([]byte, error) {
	loader, ok := loaders[path.Ext(name)]
	if !ok {
		return source, nil
	}
	result := api.Transform(string(source), api.TransformOptions{
		Loader: loader, Format: api.FormatESModule, Target: api.ES2022, Charset: api.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("minify %s: %s", name, result.Errors[0].Text)
	}
	return result.Code, nil
}
