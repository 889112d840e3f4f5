package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"seckill/domain"
	"seckill/internal/drand"
	"seckill/service/claim"
)

type drawCommand struct {
	Verify drawVerifyCommand `cmd:"" help:"Recompute a draw from its published file, offline."`
}

type drawVerifyCommand struct {
	File  *os.File `arg:"" env:"-" help:"The file from /api/v1/sales/ID/draw/proof."`
	Entry string   `env:"-" help:"Also show how this entry fared."`
}

func (c drawVerifyCommand) Run() error {
	defer c.File.Close()
	var proof claim.Proof
	if err := json.NewDecoder(c.File).Decode(&proof); err != nil {
		return fmt.Errorf("%s is not a draw's proof: %w", c.File.Name(), err)
	}
	ranks, err := proof.Verify()
	if err != nil {
		return err
	}
	fmt.Printf("ok: the winners of sale %s follow from its %d entries\n"+
		"Compare these with what the shop published beforehand:\n  commitment    %s\n  entries_hash  %s\n",
		proof.SaleID, len(ranks), proof.Commitment, proof.EntriesHash)
	printTerms(proof.Terms)
	if c.Entry == "" {
		return nil
	}
	i := slices.IndexFunc(proof.Entries, func(line claim.Line) bool { return strings.EqualFold(line.Entry, strings.TrimSpace(c.Entry)) })
	if i < 0 {
		return fmt.Errorf("entry %q is not in this draw", c.Entry)
	}
	_, err = fmt.Printf("entry %s has rank %d for variant %s; won: %t\n",
		proof.Entries[i].Entry, ranks[i], proof.Entries[i].VariantID, proof.Entries[i].Won)
	return err
}

// printTerms takes only the round's number from the file, since nothing else that it says of drand is verified.
func printTerms(terms claim.Terms) {
	for _, prize := range terms.Units {
		fmt.Printf("  units         %d of variant %s\n", prize.Units, prize.VariantID)
	}
	switch {
	case terms.Drand != nil:
		round := terms.Drand.Round
		fmt.Printf("  beacon        drand's round %d, due at %s, whose signature is right\n                %s\n",
			round, drand.DueAt(round).Format(time.RFC3339), drand.URL(round))
	case terms.Beacon != "":
		fmt.Printf("  beacon        %q was %q, as typed by the shop: compare it with its source\n", terms.Beacon, terms.BeaconValue)
	}
}

// parseDrandURLs reads the setting DrandURLs.
func (s *settings) parseDrandURLs() error {
	for text := range strings.FieldsSeq(strings.Join(s.DrandURLs, " ")) {
		if strings.EqualFold(text, "none") {
			continue
		}
		u, ok := domain.ParseWebURL(text)
		if !ok || u.RawQuery != "" || u.Fragment != "" {
			return errors.New("each must be an address such as https://api.drand.sh, or else none")
		}
		s.drand = append(s.drand, strings.TrimRight(text, "/"))
	}
	return nil
}
