package handler

import "seckill/service/catalog"

func (h *handlers) articlePage(c *call) error {
	page, err := h.Storefront.ArticlePage(c.Param("slug"))
	return h.html(c, page, err)
}

func (h *handlers) getArticle(c *call) error {
	return c.file(h.Storefront.ArticleJSON(c.Param("slug")))
}

func (h *handlers) getArticleSource(c *call) error {
	return c.ok(h.Brand.Article(c.ctx(), c.Param("slug")))
}

func (h *handlers) addArticle(c *call) error {
	return with(c, func(input catalog.NewArticle) error { return c.created(h.Brand.AddArticle(c.ctx(), input)) })
}

func (h *handlers) editArticle(c *call) error {
	return with(c, func(edit catalog.ArticleEdit) error { return c.ok(h.Brand.EditArticle(c.ctx(), c.Param("slug"), edit)) })
}

func (h *handlers) deleteArticle(c *call) error {
	return c.done(h.Brand.DeleteArticle(c.ctx(), c.Param("slug")))
}

func (h *handlers) previewArticle(c *call) error {
	type draft struct {
		Markdown string `json:"markdown"`
	}
	return with(c, func(input draft) error {
		html, err := catalog.Preview(input.Markdown)
		return c.ok(map[string]string{"html": html}, err)
	})
}
