package importer

import (
	"encoding/json"
	"fmt"
	"slices"

	"seckill/domain"
)

const (
	maxNotes    = 1000
	sampleCount = 20
)

// Report tells what an import did, or would do.
type Report struct {
	Format string `json:"format"`
	DryRun bool   `json:"dry_run"`
	// Products, Variants and Stock are the totals accepted from the file.
	Products        int   `json:"products"`
	Variants        int   `json:"variants"`
	Stock           int64 `json:"stock"`
	NewProducts     int   `json:"new_products"`
	NewVariants     int   `json:"new_variants"`
	ChangedProducts int   `json:"changed_products"`
	ChangedVariants int   `json:"changed_variants"`

	Skipped     Notes    `json:"skipped"`
	Notices     Notes    `json:"notices"`
	Differences Notes    `json:"differences"`
	Sample      []Sample `json:"sample"`
	faults      Notes
	// names are the fields as the file spells them.
	names map[field]string
}

// Sample is one of the first products of a file.
type Sample struct {
	Title    string `json:"title"`
	Variants int    `json:"variants"`
	Stock    int64  `json:"stock"`
	Price    int64  `json:"price"`
	Picture  string `json:"picture"`
	New      bool   `json:"new"`
}

// Notes are remarks on rows. Equal remarks share one note.
type Notes struct {
	List  []domain.Note
	index map[[2]string]int
}

func (n *Notes) add(column, message string, rows ...int) {
	key := [2]string{column, message}
	if _, known := n.index[key]; !known && len(n.List) >= maxNotes {
		key = [2]string{"", fmt.Sprintf("These rows have remarks too, beyond the first %d.", maxNotes)}
	}
	if _, known := n.index[key]; !known {
		if n.index == nil {
			n.index = map[[2]string]int{}
		}
		n.index[key], n.List = len(n.List), append(n.List, domain.Note{Column: key[0], Message: key[1]})
	}
	note := &n.List[n.index[key]]
	note.Rows = append(note.Rows, rows...)
}

// tidy puts each note's rows in order, once each.
func (n *Notes) tidy() {
	for i := range n.List {
		slices.Sort(n.List[i].Rows)
		n.List[i].Rows = slices.Compact(n.List[i].Rows)
	}
	slices.SortStableFunc(n.List, func(a, b domain.Note) int { return a.Rows[0] - b.Rows[0] })
}

// MarshalJSON writes the list, also an empty one.
func (n Notes) MarshalJSON() ([]byte, error) { return json.Marshal(append([]domain.Note{}, n.List...)) }

// refusal is the error for these faults, or nil for none.
func (n *Notes) refusal() error {
	if len(n.List) == 0 {
		return nil
	}
	return &domain.Error{Code: domain.InvalidRequest, Field: "file", Notes: n.List, Message: "Nothing was imported. " + n.List[0].String()}
}
