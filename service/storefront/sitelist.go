package storefront

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"seckill/domain"
	"seckill/internal/static"
)

// The list's first line names the shop, and each further line one of its files.
// A file's compressed form goes with it.
const (
	listName = ".seckill-files"
	lockName = ".seckill-lock"
)

// errNotOurs marks a refusal to touch what the shop did not write.
var errNotOurs = errors.New("choose another folder, or move those files away")

// names is a set of paths within the folder, written with slashes.
type names map[string]bool

// fileList records which files of a folder are a shop's own.
type fileList struct{ dir, shop string }

// read returns nil for a folder that has no list.
func (l fileList) read() (names, error) {
	content, err := os.ReadFile(filepath.Join(l.dir, listName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	lines := strings.Fields(string(content))
	if len(lines) == 0 || lines[0] != l.shop {
		return nil, fmt.Errorf("%s holds another shop's pages, as its %s says: %w", l.dir, listName, errNotOurs)
	}
	listed := names{}
	for _, name := range lines[1:] {
		if filepath.IsLocal(name) {
			listed[name] = true
		}
	}
	return listed, nil
}

// change edits the list. Processes that share the folder wait for each other only here.
func (l fileList) change(edit func(listed names) error) error {
	if err := makeFolder(l.dir); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(l.dir, lockName), flock.SetPermissions(publicFile))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	listed, err := l.read()
	if err != nil {
		return err
	}
	if listed == nil {
		listed = names{}
	}
	if err := edit(listed); err != nil {
		return err
	}
	lines := append([]string{l.shop}, slices.Sorted(maps.Keys(listed))...)
	return replace(filepath.Join(l.dir, listName), []byte(strings.Join(lines, "\n")+"\n"))
}

// claim lists the files before they are written, apart from those whose names are taken by
// somebody else's. If that happens in a folder without a list, the shop leaves all of it alone.
// It returns the files that were the shop's before.
func (l fileList) claim(own names, files []siteFile) (_ names, taken []string, err error) {
	if own == nil {
		if own, err = l.unlisted(); err != nil {
			return nil, nil, err
		}
	}
	claimed := maps.Clone(own)
	for _, file := range files {
		if own[file.name] {
			continue
		}
		if isTaken, err := l.isTaken(file.name, file.content); err != nil {
			return nil, nil, err
		} else if isTaken {
			taken = append(taken, file.name)
		} else {
			claimed[file.name] = true
		}
	}
	// Another process lists a file before it writes it, so a second look tells its files from a stranger's.
	listed, err := l.read()
	if err != nil {
		return nil, nil, err
	}
	taken = slices.DeleteFunc(taken, func(name string) bool { return listed[name] })
	if listed == nil && len(taken) > 0 {
		return nil, nil, l.refuse(taken)
	}
	return own, taken, l.change(func(listed names) error {
		maps.Copy(listed, claimed)
		return nil
	})
}

func (l fileList) refuse(taken []string) error {
	if len(taken) == 0 {
		return nil
	}
	return fmt.Errorf("%s holds %s, which this shop did not write and will not replace: %w", l.dir, strings.Join(taken, ", "), errNotOurs)
}

// write trusts a picture that is there, since its name is a hash of its content.
func (l fileList) write(file siteFile) error {
	isPicture := strings.HasPrefix("/"+file.name, domain.PicturePath)
	if isPicture && l.exists(file.name) {
		return nil
	}
	content, err := file.content()
	switch {
	case isPicture && domain.CodeOf(err) == domain.NotFound: // It has just been deleted.
		return nil
	case err != nil:
		return err
	case isPicture:
		return replace(l.path(file.name), content)
	}
	return publish(l.path(file.name), static.New(content, "", ""))
}

func (l fileList) removeStale(stale names) error {
	if len(stale) == 0 {
		return nil
	}
	return l.change(func(listed names) error {
		for name := range stale {
			if err := l.discard(name); err != nil {
				return err
			}
			delete(listed, name)
		}
		return nil
	})
}

// isTaken reports whether publishing content under a name would replace something else.
func (l fileList) isTaken(name string, content func() ([]byte, error)) (bool, error) {
	if !l.exists(name) {
		return l.exists(name + gzipSuffix), nil
	}
	ours, err := content()
	there, unreadable := os.ReadFile(l.path(name))
	return unreadable != nil || !bytes.Equal(there, ours), err
}

// discard removes a file, and the folders below the top ones that this empties.
func (l fileList) discard(name string) error {
	if err := withdraw(l.path(name)); err != nil {
		return err
	}
	for dir := path.Dir(name); strings.Contains(dir, "/"); dir = path.Dir(dir) {
		_ = os.Remove(l.path(dir)) // It fails while the folder holds anything.
	}
	return nil
}

func (l fileList) exists(name string) bool {
	_, err := os.Lstat(l.path(name))
	return err == nil
}

func (l fileList) path(name string) string { return filepath.Join(l.dir, filepath.FromSlash(name)) }
