package catalog

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"seckill/domain"
	"seckill/internal/markdown"
	"seckill/repository"
)

const (
	maxArticles      = 50
	maxSlugLength    = 60
	maxArticleLength = 100_000
)

var slugPattern = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

// NewArticle is a page to add. AtCheckout is by default true for the slug "terms" alone.
type NewArticle struct {
	Slug       string `json:"slug"`
	Title      string `json:"title"`
	Markdown   string `json:"markdown"`
	AtCheckout *bool  `json:"at_checkout"`
}

// ArticleEdit holds the fields to change. Those left nil stay.
type ArticleEdit struct {
	Title      *string `json:"title"`
	Markdown   *string `json:"markdown"`
	AtCheckout *bool   `json:"at_checkout"`
	// Expected holds values as the editor read them. The edit is refused if they have changed since.
	Expected *ArticleEdit `json:"expected"`
}

// Article returns one of the merchant's pages as it is stored now.
func (s *Brands) Article(ctx context.Context, slug string) (*domain.Article, error) {
	read := s.store.Read(ctx)
	brand, err := readBrand(read)
	if err != nil {
		return nil, err
	}
	return findArticle(read, brand, slug)
}

// AddArticle publishes a page, after the others.
func (s *Brands) AddArticle(ctx context.Context, input NewArticle) (*domain.Article, error) {
	article := &domain.Article{Markdown: input.Markdown}
	article.Slug, article.Title = strings.ToLower(strings.TrimSpace(input.Slug)), input.Title
	article.AtCheckout = article.Slug == "terms"
	domain.Patch(&article.AtCheckout, input.AtCheckout)
	if err := checkArticle(article); err != nil {
		return nil, err
	}
	_, err := s.change(ctx, func(tx *repository.Tx, brand *domain.Brand) error {
		if _, err := brand.Page(article.Slug); err == nil {
			return domain.Invalid("slug", "slug_taken", "is that of another page")
		}
		if len(brand.Pages) >= maxArticles {
			return domain.Refuse(domain.InvalidState, "too_many_pages", "A shop can have at most {most} pages.", maxArticles)
		}
		article.ID = 1
		if count := len(brand.Pages); count > 0 {
			article.ID += brand.Pages[count-1].ID
		}
		return tx.InsertArticle(article)
	})
	return article, err
}

// EditArticle changes a page.
func (s *Brands) EditArticle(ctx context.Context, slug string, edit ArticleEdit) (*domain.Article, error) {
	var article *domain.Article
	_, err := s.change(ctx, func(tx *repository.Tx, brand *domain.Brand) (err error) {
		if article, err = findArticle(tx.Reader, *brand, slug); err != nil {
			return err
		}
		if err := edit.apply(article); err != nil {
			return err
		}
		return tx.UpdateArticle(article)
	})
	return article, err
}

// DeleteArticle removes a page.
func (s *Brands) DeleteArticle(ctx context.Context, slug string) error {
	_, err := s.change(ctx, func(tx *repository.Tx, brand *domain.Brand) error {
		link, err := brand.Page(slug)
		if err != nil {
			return err
		}
		return tx.DeleteArticle(link.ID)
	})
	return err
}

// Preview returns the HTML that a page would show for some Markdown.
func Preview(source string) (string, error) {
	if err := domain.CheckText("markdown", &source, 0, maxArticleLength); err != nil {
		return "", err
	}
	return markdown.HTML(source), nil
}

func findArticle(read repository.Reader, brand domain.Brand, slug string) (*domain.Article, error) {
	link, err := brand.Page(slug)
	if err != nil {
		return nil, err
	}
	return read.Article(link.ID)
}

func (e ArticleEdit) apply(article *domain.Article) error {
	expected := cmp.Or(e.Expected, &ArticleEdit{})
	conflicts := domain.Conflicts{
		"title":       domain.Conflict(article.Title, expected.Title, e.Title),
		"markdown":    domain.Conflict(article.Markdown, expected.Markdown, e.Markdown),
		"at_checkout": domain.Conflict(article.AtCheckout, expected.AtCheckout, e.AtCheckout),
	}
	domain.Patch(&article.Title, e.Title)
	domain.Patch(&article.Markdown, e.Markdown)
	domain.Patch(&article.AtCheckout, e.AtCheckout)
	return cmp.Or(conflicts.Check(), checkArticle(article))
}

func checkArticle(article *domain.Article) error {
	var misspelt error
	if !slugPattern.MatchString(article.Slug) {
		misspelt = domain.Invalid("slug", "not_a_slug", "must be letters from a to z and digits, with hyphens between words")
	}
	return cmp.Or(
		domain.CheckLine("title", &article.Title, 1, maxNameLength),
		domain.CheckLine("slug", &article.Slug, 1, maxSlugLength),
		misspelt,
		domain.CheckText("markdown", &article.Markdown, 1, maxArticleLength),
	)
}
