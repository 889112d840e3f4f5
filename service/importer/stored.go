package importer

import (
	"strings"

	"seckill/domain"
)

const (
	// maxStoredBytes bounds the memory of the shop's products that one file names.
	maxStoredBytes = 200 << 20
	// rowCost is what a product or a variant takes in memory beside its texts.
	rowCost = 250
)

// stored is the part of the catalog that a file's products could match.
type stored struct {
	byHandle, bySKU map[string]*domain.Product
	byTitle         map[string][]*domain.Product
	handles, skus   identifiers
	// taken holds the handles with which a handle generated from a title could clash.
	taken domain.Handles
}

// loadStored goes through the catalog, and keeps only what the file's products name.
func loadStored(each func(visit func(*domain.Product) error) error, given []*product) (*stored, error) {
	s := &stored{
		byHandle: map[string]*domain.Product{},
		bySKU:    map[string]*domain.Product{},
		byTitle:  map[string][]*domain.Product{},
		handles:  newIdentifiers(),
		skus:     newIdentifiers(),
		taken:    domain.Handles{},
	}
	titles, wanted := map[string]bool{}, map[string]bool{}
	for _, p := range given {
		if p.handle == "" {
			titles[domain.Composed(p.title)] = true
			wanted[domain.HandleOf(p.title)] = true
		}
		s.handles.inFile[p.handle] = true
		s.taken.Add(p.handle)
		for _, v := range p.variants {
			s.skus.inFile[v.sku] = true
		}
	}
	size := 0
	return s, each(func(p *domain.Product) error {
		if wanted[p.Handle] || wanted[strings.TrimSuffix(strings.TrimRight(p.Handle, "0123456789"), "-")] {
			s.taken.Add(p.Handle)
		}
		kept := s.keep(p, titles)
		if kept {
			size += sizeOf(p)
		}
		if size > maxStoredBytes {
			return domain.Refuse(domain.TooLarge, "import_too_broad",
				"The file names more of the catalog than the {most_mib} MiB that can be compared at once. Split it.", maxStoredBytes>>20)
		}
		return nil
	})
}

// keep indexes a stored product under each title, handle or SKU that the file also has, and reports whether there
// was any.
func (s *stored) keep(p *domain.Product, titles map[string]bool) (kept bool) {
	if title := domain.Composed(p.Title); titles[title] {
		s.byTitle[title], kept = append(s.byTitle[title], p), true
	}
	if handle := domain.Composed(p.Handle); s.handles.addStored(handle) {
		s.byHandle[handle], kept = p, true
	}
	for _, v := range p.Variants {
		if v.SKU != nil && s.skus.addStored(*v.SKU) {
			s.bySKU[*v.SKU], kept = p, true
		}
	}
	return kept
}

func sizeOf(p *domain.Product) int {
	size := rowCost + len(p.Handle) + len(p.Title) + len(p.Description)
	for _, address := range p.Pictures {
		size += len(address)
	}
	for _, v := range p.Variants {
		size += rowCost + len(v.Name) + len(v.Options.Stored()) + len(v.Picture)
		if v.SKU != nil {
			size += len(*v.SKU)
		}
	}
	return size
}
