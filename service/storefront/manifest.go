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

// The manifest's first line names the shop, and each further line one of its files. A file's compressed form is
// not listed, but counts as part of it.
const (
	manifestName = ".seckill-files"
	lockName     = ".seckill-lock"
)

// errNotOurs is wrapped by every refusal to touch a file that the shop did not write.
var errNotOurs = errors.New("choose another folder, or move those files away")

// names is a set of paths within the folder, written with slashes.
type names map[string]bool

// manifest records which files of a folder are a shop's own.
type manifest struct{ dir, shop string }

// read returns nil for a folder that has no manifest.
func (m manifest) read() (names, error) {
	content, err := os.ReadFile(filepath.Join(m.dir, manifestName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	lines := strings.Fields(string(content))
	if len(lines) == 0 || lines[0] != m.shop {
		return nil, fmt.Errorf("%s holds another shop's pages, as its %s says: %w", m.dir, manifestName, errNotOurs)
	}
	listed := names{}
	for _, name := range lines[1:] {
		if filepath.IsLocal(name) {
			listed[name] = true
		}
	}
	return listed, nil
}

// change edits the manifest under a file lock. Processes that share the folder wait for each other only here.
func (m manifest) change(edit func(listed names) error) error {
	if err := makeFolder(m.dir); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(m.dir, lockName), flock.SetPermissions(publicFile))
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("locking %s: %w", lock.Path(), err)
	}
	defer lock.Close()
	listed, err := m.read()
	if err != nil {
		return err
	}
	if listed == nil {
		listed = names{}
	}
	if err := edit(listed); err != nil {
		return err
	}
	lines := append([]string{m.shop}, slices.Sorted(maps.Keys(listed))...)
	return replace(filepath.Join(m.dir, manifestName), []byte(strings.Join(lines, "\n")+"\n"))
}

// reserve adds files to the manifest before they are written. It returns the files that were the shop's before,
// and the names that are taken by somebody else's files, which it leaves out. If a name is taken in a folder that
// has no manifest yet, it refuses the whole folder.
func (m manifest) reserve(own names, files []siteFile) (_ names, taken []string, err error) {
	if own == nil {
		if own, err = m.release1Files(); err != nil {
			return nil, nil, err
		}
	}
	reserved := maps.Clone(own)
	for _, file := range files {
		if own[file.name] {
			continue
		}
		isTaken, err := m.isTaken(file.name, file.content)
		if err != nil {
			return nil, nil, fmt.Errorf("comparing %s: %w", file.name, err)
		}
		if isTaken {
			taken = append(taken, file.name)
		} else {
			reserved[file.name] = true
		}
	}
	// Another process of this shop reserves a file before it writes it, so a second read tells its files from
	// somebody else's.
	listed, err := m.read()
	if err != nil {
		return nil, nil, err
	}
	taken = slices.DeleteFunc(taken, func(name string) bool { return listed[name] })
	if listed == nil && len(taken) > 0 {
		return nil, nil, m.refuse(taken)
	}
	return own, taken, m.change(func(listed names) error {
		maps.Copy(listed, reserved)
		return nil
	})
}

func (m manifest) refuse(taken []string) error {
	if len(taken) == 0 {
		return nil
	}
	return fmt.Errorf("%s holds %s, which this shop did not write and will not replace: %w", m.dir, strings.Join(taken, ", "), errNotOurs)
}

// write skips a picture that exists already, since its name is a hash of its content.
func (m manifest) write(file siteFile) error {
	isPicture := strings.HasPrefix("/"+file.name, domain.PicturePath)
	if isPicture && m.exists(file.name) {
		return nil
	}
	content, err := file.content()
	switch {
	case domain.CodeOf(err) == domain.NotFound: // The picture or page has just been deleted.
		return nil
	case err != nil:
		return err
	case isPicture:
		return replace(m.path(file.name), content)
	}
	return publish(m.path(file.name), static.New(content, "", ""))
}

func (m manifest) removeStale(stale names) error {
	if len(stale) == 0 {
		return nil
	}
	return m.change(func(listed names) error {
		for name := range stale {
			if err := m.discard(name); err != nil {
				return err
			}
			delete(listed, name)
		}
		return nil
	})
}

// isTaken reports whether publishing content under a name would replace something else.
func (m manifest) isTaken(name string, content func() ([]byte, error)) (bool, error) {
	if !m.exists(name) {
		return m.exists(name + gzipSuffix), nil
	}
	ours, err := content()
	there, unreadable := os.ReadFile(m.path(name))
	return unreadable != nil || !bytes.Equal(there, ours), err
}

// discard removes a file, and any subfolder that this empties, apart from the top-level ones.
func (m manifest) discard(name string) error {
	if err := withdraw(m.path(name)); err != nil {
		return err
	}
	for dir := path.Dir(name); strings.Contains(dir, "/"); dir = path.Dir(dir) {
		_ = os.Remove(m.path(dir)) // It fails while the folder holds anything.
	}
	return nil
}

func (m manifest) exists(name string) bool {
	_, err := os.Lstat(m.path(name))
	return err == nil
}

func (m manifest) path(name string) string { return filepath.Join(m.dir, filepath.FromSlash(name)) }
