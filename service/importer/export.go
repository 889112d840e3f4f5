package importer

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"seckill/domain"
	"seckill/service/sheet"
)

// Export writes what is not archived, a variant to a row, in the columns that an import takes.
func (s *Service) Export(ctx context.Context, format sheet.Format, to io.Writer) error {
	return sheet.Table{
		Name:    "Products",
		Columns: strings.Fields("handle title description variant sku price stock pictures option1 value1 option2 value2 option3 value3 variant_picture"),
		Amounts: []string{"price", "stock"},
		Rows: func(add sheet.AddRow) error {
			return s.store.Read(ctx).EachProduct(func(p *domain.Product) error { return s.exportProduct(p, format, add) })
		},
	}.Write(ctx, format, to)
}

func (s *Service) exportProduct(p *domain.Product, format sheet.Format, add sheet.AddRow) error {
	description, pictures := p.Description, s.exportPictures(p.Pictures...)
	// A description that does not fit is left out and not cut short. On import, a blank cell changes nothing, but
	// a shortened one would replace the whole text.
	if !format.Fits(description) {
		description = ""
	}
	for _, v := range p.Variants {
		if p.Archived || v.Archived {
			continue
		}
		options := make([]string, 2*domain.MaxOptions)
		for i, option := range v.Options {
			options[2*i], options[2*i+1] = option.Name, option.Value
		}
		cells := []string{p.Handle, p.Title, description, v.Name, *cmp.Or(v.SKU, new("")), s.shop.Decimal(v.Price), strconv.FormatInt(v.Stock, 10), pictures}
		if err := add(slices.Concat(cells, options, []string{s.exportPictures(v.Picture)})...); err != nil {
			return err
		}
		description, pictures = "", "" // Only a product's first row has them.
	}
	return nil
}

// exportPictures puts each address on a line. Another shop can show an uploaded picture only from an https address.
func (s *Service) exportPictures(addresses ...string) string {
	lines := strings.Join(addresses, "\n")
	if strings.HasPrefix(s.shop.PublicURL, "https:") {
		lines = strings.ReplaceAll("\n"+lines, "\n/", "\n"+s.shop.PublicURL+"/")[1:]
	}
	return lines
}
