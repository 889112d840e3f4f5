package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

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
	if proof.Beacon != "" {
		fmt.Printf("  beacon        %q was %q\n", proof.Beacon, proof.BeaconValue)
	}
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
