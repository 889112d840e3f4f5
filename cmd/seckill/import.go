package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"seckill/domain"
	"seckill/service/importer"
)

type importCommand struct {
	File       *os.File `arg:"" env:"-" help:"Shopify's, WooCommerce's or Etsy's product export, the columns of export products, or any others with --columns, as CSV or .xlsx."`
	DryRun     bool     `env:"-" help:"Report what would happen, and store nothing."`
	SkipFaulty bool     `env:"-" help:"Import the rows that have no fault, and list the others."`
	JSON       bool     `env:"-" help:"Print the report as JSON."`
	Encoding   string   `placeholder:"NAME" env:"-" help:"The file's encoding if it is not UTF-8, such as gbk."`
	Columns    string   `placeholder:"LIST" env:"-" help:"Which column is which, such as title=Name,price=#4,pictures=Photo*. An empty stock= or pictures= does without."`
}

func (c importCommand) Run(ctx context.Context, s *settings) error {
	defer c.File.Close()
	info, err := c.File.Stat()
	if err != nil {
		return err
	}
	return withAccess(ctx, s, access{creates: !c.DryRun}, func(a *app) error {
		bar := newProgress()
		report, err := a.Importer.Import(ctx, c.File, info.Size(), importer.Options{
			DryRun:     c.DryRun,
			SkipFaulty: c.SkipFaulty,
			Encoding:   c.Encoding,
			Columns:    c.Columns,
			Progress:   bar.show,
		})
		bar.end()
		switch refusal, ours := errors.AsType[*domain.Error](err); {
		case ours && c.JSON:
			problem := map[string]any{"detail": refusal.Message, "errors": append([]domain.Note{}, refusal.Notes...)}
			problem["columns"] = append([]domain.Column{}, refusal.Columns...)
			return errors.Join(err, json.NewEncoder(os.Stdout).Encode(problem))
		case ours && len(refusal.Notes) > 1:
			printNotes("Errors", refusal.Notes)
			return err
		case ours && len(refusal.Notes) == 0 && len(refusal.Columns) > 0:
			printColumns(refusal.Columns)
			return err
		case err != nil:
			return err
		case c.JSON:
			return json.NewEncoder(os.Stdout).Encode(report)
		}
		printReport(report)
		return nil
	})
}

func printReport(r *importer.Report) {
	verb := "Imported"
	if r.DryRun {
		verb = "Would import"
	}
	fmt.Printf("%s %d products with %d variants and %d units, read as %s.\n"+
		"New: %d products, %d variants. Changed: %d products, %d variants.\n",
		verb, r.Products, r.Variants, r.Stock, r.Format, r.NewProducts, r.NewVariants, r.ChangedProducts, r.ChangedVariants)
	printNotes("Skipped", r.Skipped.List)
	printNotes("Notices", r.Warnings.List)
	printNotes("Differences from the shop", r.Differences.List)
}

func printNotes(heading string, notes []domain.Note) {
	if len(notes) > 0 {
		fmt.Printf("\n%s\n", heading)
	}
	for _, note := range notes {
		fmt.Println(" ", note)
	}
}

func printColumns(columns []domain.Column) {
	fmt.Println("The file's columns. Name them with --columns, as in --columns 'title=#1,price=#2'. An empty stock= or pictures= does without.")
	for i, column := range columns {
		meaning := cmp.Or(column.Meaning, "left out")
		if column.Suggestion != "" {
			meaning += ", perhaps " + column.Suggestion
		}
		fmt.Printf("  #%d %q: %s\n", i+1, column.Name, meaning)
	}
}
