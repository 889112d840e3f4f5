package claim

import (
	"bufio"
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"

	"seckill/domain"
)

// WriteProof writes a finished draw's Proof, one entry a line. It holds one page
// of them at a time, and writes nothing before the draw.
func (s *Draws) WriteProof(ctx context.Context, id domain.ID, to io.Writer) error {
	sale, draw, err := s.read(ctx, id)
	if err != nil {
		return err
	}
	if sale.DrawnAt == 0 {
		return domain.Refuse(domain.InvalidState, "This draw has not been made yet.")
	}
	proof, cutoffs := Proof{Terms: termsOf(draw), Entries: []Line{}}, map[domain.ID]string{}
	for _, prize := range draw.Prizes {
		cutoffs[prize.VariantID] = prize.Cutoff
		proof.Units = append(proof.Units, domain.Prize{VariantID: prize.VariantID, Units: prize.Units})
	}
	head, err := json.Marshal(proof)
	if err != nil {
		return err
	}

	out := bufio.NewWriterSize(to, 64<<10) // It keeps its first error for Flush.
	_, _ = out.Write(bytes.TrimSuffix(head, []byte("]}")))
	ticketOf, scoreOf, separator := s.tickets(), proof.Scorer(), ""
	if err := s.store.Read(ctx).EachEntry(id, 0, sale.Entries, func(entry domain.Entry) error {
		ticket := ticketOf(entry)
		score := scoreOf(ticket)
		_, err := fmt.Fprintf(out, "%s\n{\"entry\":%q,\"variant_id\":\"%d\",\"won\":%t}",
			separator, ticket.Entry, ticket.VariantID, hex.EncodeToString(score[:]) <= cutoffs[entry.VariantID])
		separator = ","
		return err
	}); err != nil {
		return err
	}
	_, _ = out.WriteString("\n]}\n")
	return out.Flush()
}
