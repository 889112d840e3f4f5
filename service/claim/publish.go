package claim

import (
	"bufio"
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"io"

	"seckill/domain"
)

// WriteProof writes a finished draw's Proof, with its terms on the first line and then one entry a line, which the
// page relies on. It holds one page
// of them at a time, and writes nothing before the draw.
func (s *Draws) WriteProof(ctx context.Context, id domain.ID, to io.Writer) error {
	sale, draw, err := s.read(ctx, id)
	if err != nil {
		return err
	}
	if sale.Draft {
		return domain.Missing("sale")
	}
	if sale.DrawnAt == 0 {
		return domain.Refuse(domain.InvalidState, "not_drawn_yet", "This draw has not been made yet.")
	}
	terms, cutoffs := termsOf(draw), map[domain.ID]string{}
	for _, prize := range draw.Prizes {
		cutoffs[prize.VariantID] = prize.Cutoff
	}

	out := &jsonWriter{Writer: bufio.NewWriterSize(to, 64<<10)}
	out.value(`{"sale_id":`, terms.SaleID)
	out.value(`,"commitment":`, terms.Commitment)
	out.value(`,"secret":`, terms.Secret)
	out.value(`,"beacon":`, terms.Beacon)
	out.value(`,"beacon_value":`, terms.BeaconValue)
	out.value(`,"entries_hash":`, terms.EntriesHash)
	if terms.Drand != nil {
		out.value(`,"drand":`, terms.Drand)
	}
	out.value(`,"units":`, terms.Units)
	out.text(`,"entries":[`)
	ticketOf, scoreOf, separator := s.ticketMaker(), terms.Scorer(), "\n"
	if err := s.store.Read(ctx).EachEntry(id, 0, sale.LastEntry(), func(entry domain.Entry) error {
		ticket := ticketOf(entry)
		score := scoreOf(ticket)
		out.value(separator, Line{ticket, hex.EncodeToString(score[:]) <= cutoffs[entry.VariantID]})
		separator = ",\n"
		return out.err
	}); err != nil {
		return err
	}
	out.text("\n]}\n")
	if out.err != nil {
		return out.err
	}
	return out.Flush()
}

// jsonWriter writes a document too long for memory, a value at a time, and keeps its first error.
type jsonWriter struct {
	*bufio.Writer
	err error
}

func (w *jsonWriter) text(fixed string) {
	if w.err == nil {
		_, w.err = w.WriteString(fixed)
	}
}

func (w *jsonWriter) value(before string, value any) {
	encoded, err := json.Marshal(value)
	w.err = cmp.Or(w.err, err)
	w.text(before + string(encoded))
}
