package export

import (
	"cmp"
	"context"
	"io"
	"strconv"
	"strings"

	"seckill/domain"
	"seckill/repository"
)

// Products writes what is not archived as CSV, a variant to a row, in the columns that an import takes.
func Products(ctx context.Context, store *repository.Store, shop domain.Shop, to io.Writer) error {
	out := newSheet(to, "handle,title,description,variant,sku,price,stock,pictures")
	if err := store.Read(ctx).EachProduct(func(p *domain.Product) error {
		description, pictures := p.Description, strings.Join(p.Pictures, "\n")
		// Another shop can show an uploaded picture only from an https address.
		if strings.HasPrefix(shop.PublicURL, "https:") {
			pictures = strings.ReplaceAll("\n"+pictures, "\n/", "\n"+shop.PublicURL+"/")[1:]
		}
		for _, v := range p.Variants {
			if p.Archived || v.Archived {
				continue
			}
			err := out.write(p.Handle, p.Title, description, v.Name, *cmp.Or(v.SKU, new("")), shop.Decimal(v.Price), strconv.FormatInt(v.Stock, 10), pictures)
			if err != nil {
				return err
			}
			description, pictures = "", ""
		}
		return nil
	}); err != nil {
		return err
	}
	return out.finish()
}
