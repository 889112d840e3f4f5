package markdown

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/text/width"
)

// emphasis parses * and _. CommonMark wants a space after **Note:**, and Chinese has none, so beside a wide character
// punctuation counts as a letter.
type emphasis struct{}

func (emphasis) Trigger() []byte { return []byte("*_") }

func (e emphasis) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, segment := block.PeekLine()
	run := parser.ScanDelimiter(line, before, 1, e)
	if run == nil {
		return nil
	}
	after, size := utf8.DecodeRune(line[run.OriginalLength:])
	if run.Char == '*' && (isWide(before) || isWide(after)) {
		run.CanOpen, run.CanClose = size > 0 && !unicode.IsSpace(after), !unicode.IsSpace(before)
	}
	run.Segment = segment.WithStop(segment.Start + run.OriginalLength)
	block.Advance(run.OriginalLength)
	context.PushDelimiter(run)
	return run
}

func (emphasis) IsDelimiter(b byte) bool { return b == '*' || b == '_' }

func (emphasis) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (emphasis) OnMatch(level int) ast.Node { return ast.NewEmphasis(level) }

func isWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}
