package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"seckill/domain"
)

const (
	// maxNoteBytes bounds the JSON of one list of notes, in which each costs noteCost more for its rows.
	maxNoteBytes  = 100 << 10
	noteCost      = 40
	maxParamRunes = 255
	// Once a list's notes have named maxNamedRows rows, each further note names only fewRows.
	maxNamedRows = 10_000
	fewRows      = 10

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

	Skipped     Notes           `json:"skipped"`
	Warnings    Notes           `json:"notices"`
	Differences Notes           `json:"differences"`
	Sample      []Sample        `json:"sample"`
	Columns     []domain.Column `json:"columns"`
	faults      Notes
	// names holds each field's column name as the file spells it.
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

// finish puts the notes in order. It refuses a file with faults, unless those are to be skipped.
func (r *Report) finish(skipFaulty bool) error {
	if skipFaulty {
		for _, fault := range r.faults.List {
			r.Skipped.add(fault.Column, &domain.Error{Reason: fault.Reason, Message: fault.Message, Params: fault.Params}, fault.Rows...)
		}
		r.faults = Notes{}
	}
	for _, notes := range []*Notes{&r.faults, &r.Skipped, &r.Warnings, &r.Differences} {
		notes.tidy()
	}
	if len(r.faults.List) == 0 {
		return nil
	}
	refusal := domain.Refuse(domain.InvalidRequest, "faulty_rows",
		"Nothing was imported. {first} To leave faulty rows out, use skip_faulty=true or --skip-faulty.", r.faults.List[0].String()).About("file")
	refusal.Notes = r.faults.List
	return refusal
}

// Notes are remarks on rows. Equal remarks share one note.
type Notes struct {
	List  []domain.Note
	index map[[2]string]int
	size  int
}

func (n *Notes) add(column string, cause error, rows ...int) {
	if _, known := n.index[[2]string{column, cause.Error()}]; !known && n.size >= maxNoteBytes {
		column, cause = "", domain.NoteCause("more_notes", "These rows have remarks too, for which there is no room.")
	}
	key := [2]string{column, cause.Error()}
	if _, known := n.index[key]; !known {
		if n.index == nil {
			n.index = map[[2]string]int{}
		}
		note := newNote(column, cause)
		texts, _ := json.Marshal(note) // Its values are strings and numbers, which always marshal.
		n.size += len(texts) + noteCost
		n.index[key] = len(n.List)
		n.List = append(n.List, note)
	}
	note := &n.List[n.index[key]]
	for _, row := range rows {
		if len(note.Rows) == 0 || note.Rows[len(note.Rows)-1] != row {
			note.Rows = append(note.Rows, row)
		}
	}
}

// newNote shortens the cause's values, since one may be a whole cell.
func newNote(column string, cause error) domain.Note {
	note := domain.Note{Column: column, Message: cause.Error()}
	if refusal, ok := errors.AsType[*domain.Error](cause); ok {
		note.Reason, note.Params = refusal.Reason, maps.Clone(refusal.Params)
	}
	for name, value := range note.Params {
		if text, isText := value.(string); isText {
			note.Params[name] = fmt.Sprintf("%.*s", maxParamRunes, text)
		}
	}
	return note
}

// tidy puts each note's rows in order, once each, and shortens the lists that are too long.
func (n *Notes) tidy() {
	room := maxNamedRows
	for i := range n.List {
		note := &n.List[i]
		slices.Sort(note.Rows)
		rows := slices.Compact(note.Rows)
		named := min(len(rows), max(room, fewRows))
		note.Rows, note.MoreRows = rows[:named], len(rows)-named
		room -= named
	}
	slices.SortStableFunc(n.List, func(a, b domain.Note) int { return a.Rows[0] - b.Rows[0] })
}

// MarshalJSON writes the list, and an empty one as [].
func (n Notes) MarshalJSON() ([]byte, error) { return json.Marshal(append([]domain.Note{}, n.List...)) }
