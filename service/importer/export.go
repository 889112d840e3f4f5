package importer

import (
	"cmp"
	"context"
	"io"
	"strconv"
	"strings"

	"seckill/domain"
)

// Export writes what is not archived as CSV, a variant to a row, in the columns that an import takes.
func (s *Service) Export(ctx context.Context, to io.Writer) error {
	out := domain.NewSheet(to, "handle,title,description,variant,sku,price,stock,pictures")
	if err := s.store.Read(ctx).EachProduct(func(p *domain.Product) error {
		description, pictures := p.Description, strings.Join(p.Pictures, "\n")
		// Another shop can show an uploaded picture only from an https address.
		if strings.HasPrefix(s.shop.PublicURL, "https:") {
			pictures = strings.ReplaceAll("\n"+pictures, "\n/", "\n"+s.shop.PublicURL+"/")[1:]
		}
		for _, v := range p.Variants {
			if p.Archived || v.Archived {
				continue
			}
			err := out.Write(p.Handle, p.Title, description, v.Name, *cmp.Or(v.SKU, new("")), s.shop.Decimal(v.Price), strconv.FormatInt(v.Stock, 10), pictures)
			if err != nil {
				return err
			}
			description, pictures = "", ""
		}
		return nil
	}); err != nil {
		return err
	}
	return out.Finish()
}
