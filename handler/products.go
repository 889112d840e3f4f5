package handler

import (
	"context"

	"seckill/domain"
	"seckill/service/catalog"
)

func (h *handlers) listProducts(c *call) error {
	return list(c,
		func(page domain.Page) ([]*domain.Product, error) {
			return h.Catalog.List(c.ctx(), c.Query("archived") == "true", c.Query("q"), page)
		},
		func(p *domain.Product) int64 { return int64(p.ID) })
}

func (h *handlers) createProduct(c *call) error {
	return withKey(c, func(input catalog.NewProduct, key domain.RequestKey) error {
		input.Key = key
		return c.created(h.Catalog.Create(c.ctx(), input))
	})
}

func (h *handlers) getProduct(c *call) error { return c.ok(h.Catalog.Get(c.ctx(), c.id())) }

func (h *handlers) editProduct(c *call) error {
	return with(c, func(edit catalog.ProductEdit) error { return c.ok(h.Catalog.Edit(c.ctx(), c.id(), edit)) })
}

func (h *handlers) archiveProduct(c *call) error {
	_, err := h.Catalog.Edit(c.ctx(), c.id(), catalog.ProductEdit{Archived: new(true)})
	return c.done(err)
}

func (h *handlers) addVariant(c *call) error {
	return withKey(c, func(input catalog.NewVariant, key domain.RequestKey) error {
		return c.created(h.Catalog.AddVariant(c.ctx(), c.id(), input, key))
	})
}

func (h *handlers) editVariant(c *call) error {
	return with(c, func(edit catalog.VariantEdit) error { return c.ok(h.Catalog.EditVariant(c.ctx(), c.id(), edit)) })
}

func (h *handlers) adjustVariant(c *call) error {
	var body struct {
		Delta int64 `json:"delta"`
	}
	key, err := c.key()
	if err != nil {
		return err
	}
	if err := c.bind(&body); err != nil {
		return err
	}
	return c.created(h.Sales.AdjustVariant(c.ctx(), c.id(), body.Delta, key))
}

// withPicture reads the body only once it has an upload slot, so that many uploads at once cannot fill the memory.
func (h *handlers) withPicture(c *call, work func(upload []byte) error) error {
	waiting, cancel := context.WithTimeout(c.Request.Context(), callTimeout)
	defer cancel()
	return h.Pictures.Receive(waiting, func() error {
		upload, err := c.body(catalog.MaxPictureBytes)
		if err != nil {
			return err
		}
		return work(upload)
	})
}

func (h *handlers) addPicture(c *call) error {
	return h.withPicture(c, func(upload []byte) error { return c.created(h.Pictures.Add(c.Request.Context(), c.id(), upload)) })
}

func (h *handlers) listPastPictures(c *call) error {
	past, err := h.Pictures.Past(c.ctx(), c.id())
	return whole(c, past, err)
}

func (h *handlers) deletePicture(c *call) error {
	return c.done(h.Pictures.Delete(c.ctx(), c.Param("name")))
}

func (h *handlers) removePicture(c *call) error {
	return c.done(h.Pictures.Remove(c.ctx(), c.id(), c.Param("name")))
}
