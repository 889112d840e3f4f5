package middleware

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"seckill/domain"
)

func TestNotesAreBoundedInAll(t *testing.T) {
	usual := slices.Repeat([]domain.Note{{Rows: []int{2}, Column: "Price", Message: strings.Repeat("x", 100)}}, 1000)
	if got := len(clipNotes(usual)); got != len(usual) {
		t.Errorf("%d of %d usual notes are kept", got, len(usual))
	}
	huge := strings.Repeat("<", 1<<20)
	encoded, err := json.Marshal(clipNotes(slices.Repeat([]domain.Note{{Rows: []int{2}, Column: huge, Message: huge}}, 1000)))
	if err != nil || len(encoded) >= 1_000_000 || !strings.Contains(string(encoded), "left out") {
		t.Errorf("the notes take %d bytes, with the error %v", len(encoded), err)
	}
}
