package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"seckill/web/assets/words"
)

// bundles lists the modules that are served as one file with all that they import. In each, some modules may take
// the place of others.
var bundles = map[string]map[string]string{
	"sale/main.js":  nil,
	elementEntry:    nil,
	"embed/main.js": {"assets/lib/session.js": "assets/embed/session.js"},
}

var loaders = map[string]api.Loader{".js": api.LoaderJS, ".css": api.LoaderCSS}

// constants are put into the modules as they are minified. LANGUAGES has each language's name by its tag.
func constants() map[string]string {
	names := map[string]string{}
	for _, language := range words.Languages() {
		names[string(language.Code)] = language.Name
	}
	text, _ := json.Marshal(names) // Strings always marshal.
	return map[string]string{"LANGUAGES": string(text)}
}

// minify shrinks a module or a style sheet, and returns any other file as it is. A library that is published as
// CommonJS becomes a module with a default export.
func minify(name string, source []byte) ([]byte, error) {
	loader, ok := loaders[path.Ext(name)]
	if !ok {
		return source, nil
	}
	result := api.Transform(string(source), api.TransformOptions{
		Loader: loader, Format: api.FormatESModule, Target: api.ES2022, Charset: api.CharsetUTF8, Define: constants(),
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("minify %s: %s", name, result.Errors[0].Text)
	}
	return result.Code, nil
}

// bundle joins a module and all that it imports into one minified file. Checkout and the check of a draw stay outside
// it, as few visitors of a sale need them, so the entry must lie one folder deep, like the modules that name them.
func bundle(entry string, files map[string][]byte, standIns map[string]string) ([]byte, error) {
	embeddedFiles := api.Plugin{Name: "embedded", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			if args.Kind == api.ResolveJSDynamicImport && (strings.HasPrefix(args.Path, "../checkout/") || strings.HasPrefix(args.Path, "../draw/")) {
				return api.OnResolveResult{Path: args.Path, External: true}, nil
			}
			name := path.Join(path.Dir(args.Importer), args.Path)
			return api.OnResolveResult{Path: cmp.Or(standIns[name], name), Namespace: "embedded"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			source, ok := files[args.Path]
			if !ok {
				return api.OnLoadResult{}, fmt.Errorf("there is no %s", args.Path)
			}
			return api.OnLoadResult{Contents: new(string(source))}, nil
		})
	}}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Bundle: true, Plugins: []api.Plugin{embeddedFiles},
		Format: api.FormatESModule, Target: api.ES2022, Charset: api.CharsetUTF8, Define: constants(),
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("bundle %s: %s", entry, result.Errors[0].Text)
	}
	return result.OutputFiles[0].Contents, nil
}
