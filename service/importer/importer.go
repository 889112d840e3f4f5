// Package importer brings a catalog in from a CSV file or a workbook: Shopify's export, WooCommerce's, the
// shop's own columns, or any others whose meanings a person gives.
//
// A file becomes rows (file.go and table.go), its columns get their meanings (header.go and choices.go), the rows
// become products (read.go and formats.go), and those are validated (check.go) and compared with the stored ones
// (plan.go). Only then is anything written, in one transaction.
package importer

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"seckill/domain"
	"seckill/internal/bulky"
	"seckill/repository"
	"seckill/service/cache"
)

const (
	// SQLite has one writer, so a larger import would keep buyers waiting.
	maxRowsBesideASale = 5000
	rowsAtOnce         = 2000
)

// Service imports files, one at a time in each process.
type Service struct {
	store   *repository.Store
	changes *cache.Changes
	shop    domain.Shop
	turn    chan struct{}
}

// New returns the service.
func New(store *repository.Store, changes *cache.Changes, shop domain.Shop) *Service {
	return &Service{store, changes, shop, make(chan struct{}, 1)}
}

// Options say how to import.
type Options struct {
	// DryRun reports what would happen, and stores nothing.
	DryRun bool
	// SkipFaulty imports the rows that have no fault, and reports the others as skipped.
	SkipFaulty bool
	// Encoding names the file's character encoding, if that is not UTF-8.
	Encoding string
	// Columns says which column is which, as in "title=Name,stock=#4". A meaning with no column is waived.
	Columns string
	// Progress is called with the share of a stage that is done, from 0 to 1. It may be nil.
	Progress func(stage string, done float64)
}

// Import stores the whole file or nothing. The size is in bytes, or -1 if unknown.
func (s *Service) Import(ctx context.Context, file io.Reader, size int64, options Options) (*Report, error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, domain.Busy()
	}
	if options.Progress == nil {
		options.Progress = func(string, float64) {}
	}
	content, err := readAll(file, size, MaxBytes)
	if err != nil {
		return nil, err
	}
	report := &Report{DryRun: options.DryRun, Sample: []Sample{}}
	ran := bulky.Do(ctx, func() { err = s.run(ctx, &content, options, report) })
	if !ran {
		return nil, domain.Busy()
	}
	if refusal, isRefusal := errors.AsType[*domain.Error](err); isRefusal && refusal.Code == domain.InvalidRequest {
		refusal.Columns = report.Columns
	}
	return report, err
}

// run sets the caller's content to nil, so that the file can be garbage-collected once it has been parsed.
func (s *Service) run(ctx context.Context, content *[]byte, options Options, report *Report) error {
	file := *content
	*content = nil
	r, err := readFile(file, s.shop, report, options)
	if err != nil {
		return err
	}
	read := s.store.Read(ctx)
	catalog, err := loadStored(read.EachProduct, r.products)
	if err != nil {
		return err
	}
	p, err := newPlan(s.store, read, s.shop, catalog, report)
	if err != nil {
		return err
	}
	products := r.checked(catalog)
	for i, product := range products {
		p.add(product)
		products[i] = nil // This lets it be garbage-collected.
	}
	if err := report.finish(options.SkipFaulty); err != nil || options.DryRun {
		return err
	}
	return s.save(ctx, p.writes, func(done float64) { options.Progress("saving", done) })
}

// writes are the rows that an import stores.
type writes struct {
	newProducts, changedProducts []*domain.Product
	newVariants, changedVariants []*domain.Variant
	// hadPictures holds the pictures of each product that changes, or whose variants do, as they were when the plan
	// was made.
	hadPictures map[domain.ID][]string
}

var errOutdated = errors.New("the plan is outdated")

// lock locks the products that the import changes. It fails if one's pictures have changed since the plan was
// made, as the import would otherwise put back a picture that has been deleted.
func (w writes) lock(tx *repository.Tx) error {
	ids := slices.Sorted(maps.Keys(w.hadPictures))
	current, err := tx.LockProductPictures(ids)
	if err != nil {
		return err
	}
	for _, product := range current {
		if !slices.Equal(w.hadPictures[product.ID], product.Pictures) {
			return errOutdated
		}
	}
	return tx.RememberGoods(ids...)
}

// apply writes the rows in batches, and calls progress with the number that it has written so far.
func (w writes) apply(tx *repository.Tx, progress func(rows int)) error {
	if err := w.lock(tx); err != nil {
		return err
	}
	done := 0
	for _, step := range []struct {
		rows  int
		write func(from, to int) error
	}{
		{len(w.changedProducts), func(from, to int) error { return tx.UpdateProductTexts(w.changedProducts[from:to]) }},
		{len(w.newProducts), func(from, to int) error { return tx.InsertProducts(w.newProducts[from:to]...) }},
		{len(w.changedVariants), func(from, to int) error { return tx.UpdateVariantTexts(w.changedVariants[from:to]) }},
		{len(w.newVariants), func(from, to int) error { return tx.InsertVariants(w.newVariants[from:to]...) }},
	} {
		for from := 0; from < step.rows; from += rowsAtOnce {
			to := min(step.rows, from+rowsAtOnce)
			if err := step.write(from, to); err != nil {
				return err
			}
			done += to - from
			progress(done)
		}
	}
	return nil
}

func (s *Service) save(ctx context.Context, w writes, progress func(float64)) error {
	total := len(w.newProducts) + len(w.changedProducts) + len(w.newVariants) + len(w.changedVariants)
	if total > maxRowsBesideASale && s.store.HasOneWriter() {
		open, err := s.store.Read(ctx).HasOpenSale(s.store.Now())
		if err != nil {
			return err
		}
		if open {
			return domain.Refuse(domain.InvalidState, "import_beside_open_sale",
				"This import writes {rows} rows, which would hold up the sale that is open. Pause the sale, or import at most {most} at a time.",
				total, maxRowsBesideASale)
		}
	}
	err := s.store.InLongTx(ctx, func(tx *repository.Tx) error {
		s.changes.Note(tx, cache.Catalog())
		return w.apply(tx, func(rows int) { progress(float64(rows) / float64(total)) })
	})
	if errors.Is(err, repository.ErrDuplicate) || errors.Is(err, errOutdated) {
		return domain.Refuse(domain.InvalidState, "catalog_changed",
			"The catalog changed during the import, so nothing was stored. Import the file again.")
	}
	return err
}
