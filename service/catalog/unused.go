package catalog

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/repository"
	"seckill/service/cache"
)

const sweepEvery = time.Hour

// PastPicture is an uploaded picture that a product no longer has, and that its orders still show.
type PastPicture struct {
	Name    string `json:"name"`
	Address string `json:"address"`
}

// Past lists a product's past pictures.
func (p *Pictures) Past(ctx context.Context, productID domain.ID) ([]PastPicture, error) {
	read := p.catalog.store.Read(ctx)
	product, err := read.Product(productID)
	if err != nil {
		return nil, err
	}
	addresses, err := read.PastPictures(productID)
	past := []PastPicture{}
	for _, address := range without(addresses, product.Pictures) {
		past = append(past, PastPicture{strings.TrimPrefix(address, domain.PicturePath), address})
	}
	return past, err
}

// Delete deletes a picture that only orders show. They then show none.
func (p *Pictures) Delete(ctx context.Context, name string) error {
	if !p.isSigned(name) {
		return domain.Missing("picture")
	}
	return p.catalog.store.InTx(ctx, func(tx *repository.Tx) error {
		uses, err := tx.LockPicture(name)
		switch {
		case err != nil:
			return err
		case uses.Product != "":
			return domain.Refuse(domain.InvalidState, "picture_in_use",
				"The product {product:.100q} has this picture. Remove it there first.", uses.Product)
		case uses.Logo:
			return domain.Refuse(domain.InvalidState, "picture_is_logo", "This picture is the shop's logo. Remove the logo instead.")
		case uses.FrontPage:
			return domain.Refuse(domain.InvalidState, "picture_on_front_page", "This picture is on the front page. Remove it in the settings instead.")
		}
		p.catalog.changes.Note(tx, cache.Pictures())
		return tx.DeletePicture(name)
	})
}

// SweepJob deletes the unused pictures that no edit has deleted, such as those that release 1 kept.
func (p *Pictures) SweepJob() job.Job {
	return job.Job{Name: "delete unused pictures", Every: sweepEvery, Run: func(ctx context.Context) error {
		names, err := p.catalog.store.Read(ctx).UnusedPictures()
		if err != nil {
			return err
		}
		for _, name := range names {
			err := p.catalog.store.InTx(ctx, func(tx *repository.Tx) error {
				p.catalog.changes.Note(tx, cache.Pictures())
				return deleteUnused(tx, domain.PicturePath+name)
			})
			if err != nil {
				return fmt.Errorf("deleting the picture %s: %w", name, err)
			}
		}
		return nil
	}}
}

// deleteUnused deletes those uploaded pictures among the addresses that nothing shows.
func deleteUnused(tx *repository.Tx, addresses ...string) error {
	slices.Sort(addresses) // Taking locks in one order prevents deadlocks.
	for _, address := range addresses {
		name, isUploaded := strings.CutPrefix(address, domain.PicturePath)
		if !isUploaded {
			continue
		}
		uses, err := tx.LockPicture(name)
		if err == nil && uses == (repository.PictureUses{}) {
			err = tx.DeletePicture(name)
		}
		if err != nil && domain.CodeOf(err) != domain.NotFound {
			return err
		}
	}
	return nil
}

func without(addresses, kept []string) []string {
	return slices.DeleteFunc(addresses, func(address string) bool { return slices.Contains(kept, address) })
}
