package importer

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// plainText keeps the words, lines and paragraphs of HTML, and nothing else.
func plainText(markup string) string {
	if !strings.ContainsAny(markup, "<&") {
		return markup
	}
	var text textBuilder
	tokens, isHidden := html.NewTokenizer(strings.NewReader(markup)), false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			if !isHidden {
				text.write(string(tokens.Text()))
			}
			continue
		}
		name, _ := tokens.TagName()
		opens := kind != html.EndTagToken
		isHidden = false
		switch tag := atom.Lookup(name); tag {
		case atom.Script, atom.Style, atom.Title, atom.Iframe, atom.Noscript, atom.Noembed, atom.Noframes:
			isHidden = opens // The tokenizer gives the whole content of these as one text token.
		case atom.P, atom.Div, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Ul, atom.Ol, atom.Table, atom.Blockquote:
			text.breaks = 2
		case atom.Br:
			text.breaks++
		case atom.Li, atom.Tr:
			if opens {
				text.breaks = max(text.breaks, 1)
			}
			text.bullet = opens && tag == atom.Li
		case atom.Td, atom.Th:
			text.space = true
		}
	}
	return text.String()
}

// textBuilder defers spaces, line breaks and bullets until the next word, so that none is doubled or left at
// either end.
type textBuilder struct {
	strings.Builder
	breaks        int
	space, bullet bool
}

func (p *textBuilder) write(text string) {
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			p.space = true
			continue
		case p.Len() == 0:
		case p.breaks > 0:
			p.WriteString("\n\n"[:min(p.breaks, 2)])
		case p.space:
			p.WriteByte(' ')
		}
		if p.bullet {
			p.WriteString("• ")
		}
		p.WriteRune(r)
		p.breaks, p.space, p.bullet = 0, false, false
	}
}
