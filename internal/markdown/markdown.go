// Package markdown turns a merchant's text into HTML that runs no script and loads nothing from another site.
package markdown

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// linkSchemes are all that a link may have. The empty one is that of a path.
var linkSchemes = []string{"", "http", "https", "mailto", "tel"}

// ownPicture matches a whole address, so that ".." cannot lead to another route.
var ownPicture = regexp.MustCompile(`^/pictures/\w[\w.-]*$`)

// HTML renders Markdown. Each line break is kept, and HTML in the source stays text.
func HTML(source string) string {
	converter := goldmark.New(
		// These are the usual parsers, without the two for HTML.
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool {
				return p.Value == parser.NewHTMLBlockParser()
			})...),
			parser.WithInlineParsers(
				util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(parser.NewLinkParser(), 200),
				util.Prioritized(parser.NewAutoLinkParser(), 300), util.Prioritized(emphasis{}, 500),
			),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
			parser.WithASTTransformers(util.Prioritized(tamer{}, 100)),
		)),
		// A style attribute would break the pages' content security policy.
		goldmark.WithExtensions(extension.Linkify, extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
		goldmark.WithRendererOptions(html.WithHardWraps()),
	)
	var out strings.Builder
	_ = converter.Convert([]byte(source), &out) // A strings.Builder takes every write.
	return out.String()
}

// tamer leaves only safe links and the shop's own pictures, and keeps the first level of heading for the page's title.
type tamer struct{}

func (tamer) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	var nodes []ast.Node
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // This function returns no error.
		if !entering {
			nodes = append(nodes, node)
		}
		return ast.WalkContinue, nil
	})
	for _, node := range nodes {
		tame(node, reader.Source())
	}
}

func tame(node ast.Node, source []byte) {
	parent := node.Parent()
	switch node := node.(type) {
	case *ast.Heading:
		node.Level = max(node.Level, 2)
	case *ast.AutoLink:
		if node.AutoLinkType == ast.AutoLinkURL && !isSafe(node.URL(source)) {
			parent.ReplaceChild(parent, node, ast.NewString(node.Label(source)))
		}
	case *ast.Link:
		if !isSafe(node.Destination) {
			unwrap(node)
		}
	case *ast.Image:
		if !ownPicture.Match(node.Destination) {
			unwrap(node)
		}
	}
}

// isSafe judges an address as the renderer will write it, with its character references resolved.
func isSafe(address []byte) bool {
	u, err := url.Parse(string(util.URLEscape(address, true)))
	return err == nil && slices.Contains(linkSchemes, u.Scheme)
}

// unwrap puts a node's words in its place.
func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.RemoveChild(parent, node)
}
