package importer

import (
	"cmp"
	"context"
	"io"
	"strconv"
	"strings"

	"seckill/domain"
	"seckill/service/sheet"
)

// Export writes what is not archived, a variant to a row, in the columns that an import takes.
func (s *Service) Export(ctx context.Context, format sheet.Format, to io.Writer) error {
	return sheet.Table{
		Name:    "Products",
		Columns: strings.Fields("handle title description variant sku price stock pictures"),
		Amounts: []string{"price", "stock"},
		Rows: func(add sheet.AddRow) error {
			return s.store.Read(ctx).EachProduct(func(p *domain.Product) error { return s.exportProduct(p, format, add) })
		},
	}.Write(ctx, format, to)
}

func (s *Service) exportProduct(p *domain.Product, format sheet.Format, add sheet.AddRow) error {
	description, pictures := p.Description, strings.Join(p.Pictures, "\n")
	// A description that does not fit is left out and not cut short. On import, a blank cell changes nothing, but
	// a shortened one would replace the whole text.
	if !format.Fits(description) {
		description = ""
	}
	// Another shop can show an uploaded picture only from an https address.
	if strings.HasPrefix(s.shop.PublicURL, "https:") {
		pictures = strings.ReplaceAll("\n"+pictures, "\n/", "\n"+s.shop.PublicURL+"/")[1:]
	}
	for _, v := range p.Variants {
		if p.Archived || v.Archived {
			continue
		}
		err := add(p.Handle, p.Title, description, v.Name,
			*cmp.Or(v.SKU, new("")), s.shop.Decimal(v.Price), strconv.FormatInt(v.Stock, 10), pictures)
		if err != nil {
			return err
		}
		description, pictures = "", "" // Only a product's first row has them.
	}
	return nil
}
