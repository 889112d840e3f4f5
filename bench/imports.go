package main

import (
	"context"
	"crypto/rand"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"seckill/internal/localserver"
)

const (
	rowsPerProduct = 2
	unitsPerRow    = 25
	// importPoll is the precision of an import's time.
	importPoll = 10 * time.Millisecond
)

const descriptionHTML = `<div class="product"><h2>Trail shoe %[1]d</h2>
<p>A <strong>light</strong> shoe with a deep tread, for wet rock &amp; mud. Made in one small batch, and numbered %[1]d.</p>
<ul><li>Recycled mesh upper</li><li>6&nbsp;mm drop</li><li>Weighs 240&nbsp;g in a size 42</li></ul>
<p style="color: #555">Rinse after use, and let it dry away from heat. See <a href="https://example.com/care">how to care for it</a>.</p>
<table><tr><th>Sole</th><td>Natural rubber</td></tr><tr><th>Laces</th><td>Flat, 120&nbsp;cm</td></tr></table></div>`

// importOf measures the import of a file into an empty shop.
func importOf(rows int, newShop shopMaker) runner {
	return func(ctx context.Context, _ string) (sample, error) {
		name := "import-" + rand.Text()
		s, err := newShop(name)
		if err != nil {
			return sample{}, err
		}
		file := s.rig.path(name + ".csv")
		// This command makes the shop, which is no part of an import.
		_, err = s.command(ctx, "admin", "owner", "owner@example.com")
		if err := errors.Join(err, writeShopifyExport(file, rows)); err != nil {
			return sample{}, err
		}
		got, output, err := s.timeCommand(ctx, "import", file)
		if err := errors.Join(err, s.checkImport(ctx, rows)); err != nil {
			return sample{}, fmt.Errorf("%w\nthe import's output:\n%s", err, output)
		}
		return got, nil
	}
}

// writeShopifyExport describes each product on its first row only, as Shopify does.
func writeShopifyExport(path string, rows int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	sheet := csv.NewWriter(file)
	err = sheet.Write([]string{
		"Handle", "Title", "Body (HTML)", "Vendor", "Option1 Name", "Option1 Value", "Variant SKU",
		"Variant Inventory Qty", "Variant Price", "Image Src",
	})
	for row := 0; row < rows && err == nil; row++ {
		product, size := row/rowsPerProduct, strconv.Itoa(40+row%rowsPerProduct)
		handle := fmt.Sprint("trail-shoe-", product)
		var title, description, vendor, option, picture string
		if row%rowsPerProduct == 0 {
			title, description = fmt.Sprint("Trail shoe ", product), fmt.Sprintf(descriptionHTML, product)
			vendor, option, picture = "Example", "Size", "https://example.com/"+handle+".jpg"
		}
		sku := handle + "-" + size
		err = sheet.Write([]string{handle, title, description, vendor, option, size, sku, strconv.Itoa(unitsPerRow), "129.00", picture})
	}
	sheet.Flush()
	return errors.Join(sheet.Error(), file.Close())
}

// timeCommand watches a command's memory until it exits. The peak that the kernel
// reports at an exit would not do: it starts from that of the parent.
func (s *shop) timeCommand(ctx context.Context, args ...string) (got sample, output string, err error) {
	binary, err := s.rig.seckillBinary()
	if err != nil {
		return sample{}, "", err
	}
	spec := localserver.Spec{Path: string(binary), Args: args, Ready: func(string) error { return nil }}
	for name, value := range s.env {
		spec.Env = append(spec.Env, name+"="+value)
	}
	began := time.Now()
	process, err := localserver.Start(spec)
	if err != nil {
		return sample{}, "", err
	}
	var peak float64
	for ; ctx.Err() == nil; time.Sleep(importPoll) {
		bytes, err := memoryBytes(process, peakResident)
		if err != nil {
			break
		}
		peak = bytes
	}
	got.figures = figures{elapsed.of(time.Since(began).Seconds()), megabytes.of(peak / 1e6)}
	process.Kill()
	return got, process.LogTail(), ctx.Err()
}

func (s *shop) checkImport(ctx context.Context, rows int) error {
	products := (rows + rowsPerProduct - 1) / rowsPerProduct
	_, auditErr := s.command(ctx, "audit")
	return errors.Join(
		expectRows(ctx, s.db, "products WHERE description LIKE '%wet rock & mud%' AND description NOT LIKE '%<%'", products),
		expectRows(ctx, s.db, fmt.Sprint("variants WHERE stock = ", unitsPerRow), rows),
		auditErr)
}
