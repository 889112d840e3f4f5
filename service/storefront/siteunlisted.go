package storefront

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Release 1 kept no list, so its files are known by their names and by its pages' script.
var (
	unlistedPage  = regexp.MustCompile(`^(index|[0-9]+)\.html$`)
	unlistedAsset = regexp.MustCompile(`^assets/[0-9a-f]{12}/`)
	unlistedOther = regexp.MustCompile(`^(pictures/[0-9a-f]{24}-[0-9a-f]{8}\.(jpg|png)|theme/[0-9a-f]{6}\.css)$`)
	pageMark      = regexp.MustCompile(`(?s)^<!doctype html>\s*<html lang="en" data-currency-digits=.*src="/assets/[0-9a-f]{12}/main\.js"`)
)

// unlisted finds the files that release 1 wrote into the folder.
func (l fileList) unlisted() (names, error) {
	folder, found := os.DirFS(l.dir), names{}
	pages, _ := fs.Glob(folder, "*.html") // The pattern is well formed.
	for _, name := range slices.DeleteFunc(pages, func(name string) bool { return !unlistedPage.MatchString(name) }) {
		if html, err := fs.ReadFile(folder, name); err == nil && pageMark.Match(html) {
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
		release := unlistedAsset.FindString(name)
		if unlistedOther.MatchString(name) || release != "" && l.exists(path.Join(release, "main.js")) {
			found[strings.TrimSuffix(name, gzipSuffix)] = true
		}
		return nil
	})
}
