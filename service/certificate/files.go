package certificate

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/caddyserver/certmagic"
	"golang.org/x/sync/singleflight"

	"seckill/internal/seal"
	"seckill/repository"
)

const readTimeout = 5 * time.Second

// files is certmagic's storage, in the database. Every file is sealed.
type files struct {
	*locks
	store  *repository.Store
	sealer *seal.Sealer
	loads  singleflight.Group
}

// Store outlasts its context, so that a shutdown does not come between a new key and its certificate.
func (f *files) Store(ctx context.Context, path string, content []byte) error {
	sealed, err := f.sealer.Seal(content)
	if err != nil {
		return err
	}
	return f.store.InTx(context.WithoutCancel(ctx), func(tx *repository.Tx) error { return tx.SaveCertificateFile(path, sealed) })
}

// Load lets concurrent callers share one query, since anybody can ask for the answer to a challenge.
func (f *files) Load(ctx context.Context, path string) (content []byte, err error) {
	sealed, err, _ := f.loads.Do(path, func() (any, error) {
		shared, cancel := context.WithTimeout(context.WithoutCancel(ctx), readTimeout)
		defer cancel()
		found, err := f.find(shared, path)
		if err != nil {
			return nil, err
		}
		return found[0].Sealed, nil
	})
	if err != nil {
		return nil, err
	}
	if err := f.sealer.Open(sealed.(string), &content); err != nil {
		return nil, fmt.Errorf("decrypting %s: %w", path, err)
	}
	return content, nil
}

func (f *files) Delete(ctx context.Context, path string) error {
	return f.store.InTx(context.WithoutCancel(ctx), func(tx *repository.Tx) error { return tx.DeleteCertificateFiles(path) })
}

func (f *files) Exists(ctx context.Context, path string) bool {
	_, err := f.find(ctx, path)
	return err == nil
}

func (f *files) List(ctx context.Context, folder string, recursive bool) ([]string, error) {
	found, err := f.find(ctx, folder)
	var paths []string
	for _, file := range found {
		path := file.Path
		if rest, isInside := strings.CutPrefix(path, folder+"/"); isInside && !recursive {
			child, _, _ := strings.Cut(rest, "/")
			path = folder + "/" + child
		}
		paths = append(paths, path)
	}
	return slices.Compact(paths), err
}

func (f *files) Stat(ctx context.Context, path string) (certmagic.KeyInfo, error) {
	found, err := f.find(ctx, path)
	if err != nil {
		return certmagic.KeyInfo{}, err
	}
	return certmagic.KeyInfo{Key: path, Modified: found[0].ModifiedAt.UTC(), IsTerminal: found[0].Path == path}, nil
}

// find returns at least one file, or an error.
func (f *files) find(ctx context.Context, path string) ([]repository.CertificateFile, error) {
	found, err := f.store.Read(ctx).CertificateFiles(path)
	if err == nil && len(found) == 0 {
		return nil, fs.ErrNotExist
	}
	return found, err
}
