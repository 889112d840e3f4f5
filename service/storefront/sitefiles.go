package storefront

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/moby/sys/atomicwriter"

	"seckill/internal/static"
)

const (
	gzipSuffix = ".gz"
	// The web server runs as another user, so these modes are set regardless of the umask.
	publicFile   fs.FileMode = 0o644
	publicFolder fs.FileMode = 0o755
)

// publish writes a file, and beside it the compressed form if it has one.
func publish(name string, file *static.File) error {
	if file.Gzip == nil {
		return errors.Join(remove(name+gzipSuffix), replace(name, file.Plain))
	}
	return errors.Join(replace(name+gzipSuffix, file.Gzip), replace(name, file.Plain))
}

// withdraw undoes publish.
func withdraw(name string) error { return errors.Join(remove(name), remove(name+gzipSuffix)) }

func remove(name string) error {
	err := os.Remove(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// replace writes a file atomically, unless it has that content already.
func replace(name string, content []byte) error {
	if old, err := os.ReadFile(name); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if err := makeFolder(filepath.Dir(name)); err != nil {
		return err
	}
	modified := nextModTime(name)
	if err := atomicwriter.WriteFile(name, content, publicFile); err != nil {
		return err
	}
	return os.Chtimes(name, time.Time{}, modified)
}

// nextModTime is at least a second after the file's own. nginx makes its ETag of
// the size and the whole seconds, and a new price often has the old one's size.
func nextModTime(name string) time.Time {
	now := time.Now()
	if old, err := os.Stat(name); err == nil && now.Sub(old.ModTime()) < time.Second {
		return old.ModTime().Add(time.Second)
	}
	return now
}

// makeFolder makes a folder and its parents readable by all, but leaves the mode of an existing one alone.
func makeFolder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, publicFolder); err != nil {
		return err
	}
	return os.Chmod(dir, publicFolder)
}
