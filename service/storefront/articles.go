package storefront

import (
	"context"

	"seckill/domain"
	"seckill/internal/markdown"
	"seckill/internal/static"
	"seckill/service/cache"
)

// shownArticle is one of the merchant's pages as the API gives it to everyone.
type shownArticle struct {
	domain.ArticleLink
	HTML string `json:"html"`
}

// prepareArticles takes the source of the other pages, whose edition and lives it shares.
func (s *Service) prepareArticles(layers *cache.Layers, source cache.Source[*static.File]) {
	source.Name, source.IsList = "article_page", true
	source.Load = func(ctx context.Context, id domain.ID) ([]byte, error) {
		read := s.store.Read(ctx)
		shop, err := s.brand.Read(read)
		if err != nil {
			return nil, err
		}
		article, err := read.Article(id)
		if err != nil {
			return nil, err
		}
		return s.site.Article(shop, article)
	}
	s.articlePages = cache.New(layers, source)

	source.Name, source.Prepare = "article", jsonFile
	source.Load = func(ctx context.Context, id domain.ID) ([]byte, error) {
		article, err := s.store.Read(ctx).Article(id)
		if err != nil {
			return nil, err
		}
		return cache.ToJSON(shownArticle{article.ArticleLink, markdown.HTML(article.Markdown)}, nil)
	}
	s.articles = cache.New(layers, source)
}

// ArticlePage returns one of the merchant's own pages.
func (s *Service) ArticlePage(slug string) (*static.File, error) {
	return s.article(s.articlePages, slug)
}

// ArticleJSON returns the same for the API.
func (s *Service) ArticleJSON(slug string) (*static.File, error) { return s.article(s.articles, slug) }

func (s *Service) article(copies *cache.Cache[*static.File], slug string) (*static.File, error) {
	link, err := s.brand.PageLink(slug)
	if err != nil {
		return nil, err
	}
	return copies.Get(link.ID)
}
