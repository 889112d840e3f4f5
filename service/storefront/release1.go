package storefront

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Release 1 kept no manifest, so its files are recognised by their names, and its pages also by their content.
var (
	release1Page  = regexp.MustCompile(`^(index|[0-9]+)\.html$`)
	release1Asset = regexp.MustCompile(`^assets/[0-9a-f]{12}/`)
	release1Other = regexp.MustCompile(`^(pictures/[0-9a-f]{24}-[0-9a-f]{8}\.(jpg|png)|theme/[0-9a-f]{6}\.css)$`)
	release1HTML  = regexp.MustCompile(`(?s)^<!doctype html>\s*<html lang="en" data-currency-digits=.*src="/assets/[0-9a-f]{12}/main\.js"`)
)

// release1Files finds the files that release 1 wrote into the folder.
func (m manifest) release1Files() (names, error) {
	folder, found := os.DirFS(m.dir), names{}
	pages, _ := fs.Glob(folder, "*.html") // The pattern is well formed.
	for _, name := range slices.DeleteFunc(pages, func(name string) bool { return !release1Page.MatchString(name) }) {
		if html, err := fs.ReadFile(folder, name); err == nil && release1HTML.Match(html) {
			found[name] = true
		}
	}
	if len(found) == 0 {
		return found, nil
	}
	return found, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		top, _, _ := strings.Cut(name, "/")
		switch {
		case entry != nil && entry.IsDir() && !slices.Contains([]string{".", "assets", "pictures", "theme"}, top):
			return fs.SkipDir
		case err != nil || entry.IsDir():
			return err
		}
		release := release1Asset.FindString(name)
		if release1Other.MatchString(name) || release != "" && m.exists(path.Join(release, "main.js")) {
			found[strings.TrimSuffix(name, gzipSuffix)] = true
		}
		return nil
	})
}
