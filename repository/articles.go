package repository

import "seckill/domain"

// ArticleLinks lists the merchant's own pages without their text, oldest first.
func (r Reader) ArticleLinks() ([]domain.ArticleLink, error) {
	return all[domain.ArticleLink](r.db.Table("articles").Select("id, slug, title, at_checkout").Order("id"))
}

// Article returns one of those pages.
func (r Reader) Article(id domain.ID) (*domain.Article, error) {
	return one[domain.Article](r.db.Table("articles").Where("id = ?", id), "page")
}

// InsertArticle adds a page. Like the other changes of pages, it needs the brand's lock.
func (tx *Tx) InsertArticle(a *domain.Article) error {
	return tx.db.Exec("INSERT INTO articles (id, slug, title, at_checkout, markdown) VALUES (?, ?, ?, ?, ?)",
		a.ID, a.Slug, a.Title, a.AtCheckout, a.Markdown).Error
}

// UpdateArticle saves a page. Its slug stays.
func (tx *Tx) UpdateArticle(a *domain.Article) error {
	return tx.db.Exec("UPDATE articles SET title = ?, at_checkout = ?, markdown = ? WHERE id = ?", a.Title, a.AtCheckout, a.Markdown, a.ID).Error
}

// DeleteArticle removes a page.
func (tx *Tx) DeleteArticle(id domain.ID) error {
	return tx.db.Exec("DELETE FROM articles WHERE id = ?", id).Error
}
