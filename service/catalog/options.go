package catalog

import (
	"fmt"
	"slices"

	"seckill/domain"
	"seckill/repository"
)

// VariantOptions gives one variant its options, in an edit of several at once.
type VariantOptions struct {
	VariantID domain.ID      `json:"variant_id"`
	Options   domain.Options `json:"options"`
}

// setOptions replaces a variant's options, unless they are nil. A name that was made from them follows them.
func setOptions(v *domain.Variant, field string, options domain.Options) error {
	if options == nil {
		return nil
	}
	if err := options.Check(field); err != nil {
		return err
	}
	if len(options) > 0 && v.Name == v.Options.Label() {
		v.Name = options.Label()
	}
	v.Options = options
	return nil
}

// checkAmongVariants refuses a variant whose picture is not its product's, or whose options do not go with those of
// the other variants.
func checkAmongVariants(product *domain.Product, prefix string, v *domain.Variant) error {
	if v.Picture != "" && !slices.Contains(product.Pictures, v.Picture) {
		return domain.Invalid(prefix+"picture", "not_the_products_picture", "must be one of the product's pictures, or empty")
	}
	if v.Archived || len(v.Options) == 0 {
		return nil
	}
	var combinations domain.Combinations
	for _, other := range product.Variants {
		if other.ID != v.ID && !other.Archived {
			_ = combinations.Add("", other.Options) // Only this variant is being judged.
		}
	}
	return combinations.Add(prefix+"options", v.Options)
}

// setAllOptions changes the options of several variants together, which is how an option is renamed or added.
func setAllOptions(tx *repository.Tx, product *domain.Product, edits []VariantOptions) error {
	if len(edits) > domain.MaxVariants {
		return domain.Invalid("variant_options", "list_too_long", "must list at most {most}", domain.MaxVariants)
	}
	edited := make([]*domain.Variant, len(edits))
	prefix := func(i int) string { return fmt.Sprintf("variant_options[%d].", i) }
	for i, edit := range edits {
		at := slices.IndexFunc(product.Variants, func(v *domain.Variant) bool { return v.ID == edit.VariantID })
		if at < 0 {
			return domain.Invalid(prefix(i)+"variant_id", "not_the_products_variant", "must be one of the product's variants")
		}
		edited[i] = product.Variants[at]
		if err := setOptions(edited[i], prefix(i)+"options", edit.Options); err != nil {
			return err
		}
	}
	for i, v := range edited {
		if err := saveVariant(tx, product, prefix(i), v, tx.UpdateVariant); err != nil {
			return err
		}
	}
	return nil
}

// optionsConflict reports whether a variant's options are neither the expected ones nor the wanted ones.
func optionsConflict(product *domain.Product, expected, wanted []VariantOptions) bool {
	find := func(edits []VariantOptions, id domain.ID) domain.Options {
		if i := slices.IndexFunc(edits, func(edit VariantOptions) bool { return edit.VariantID == id }); i >= 0 {
			return edits[i].Options
		}
		return nil
	}
	return slices.ContainsFunc(product.Variants, func(v *domain.Variant) bool {
		return domain.ListConflict(v.Options, find(expected, v.ID), find(wanted, v.ID))
	})
}

// dropLostPictures takes the pictures that a product no longer has off its variants.
func dropLostPictures(tx *repository.Tx, product *domain.Product) error {
	for _, v := range product.Variants {
		if v.Picture == "" || slices.Contains(product.Pictures, v.Picture) {
			continue
		}
		v.Picture = ""
		if err := tx.UpdateVariant(v); err != nil {
			return err
		}
	}
	return nil
}
