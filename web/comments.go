package web

import "bytes"

// withoutComments empties the lines of a module that hold only a comment, which a browser has no use for. Every line
// keeps its number, so an error's place is the same in the source. It reads lines and not JavaScript, so no line
// inside a template literal may look like a comment.
func withoutComments(source []byte) []byte {
	kept := make([]byte, 0, len(source))
	inBlock := false
	for line := range bytes.Lines(source) {
		text := bytes.TrimSpace(line)
		if inBlock || bytes.HasPrefix(text, []byte("/*")) {
			var closed bool
			_, line, closed = bytes.Cut(line, []byte("*/"))
			inBlock = !closed
		}
		if inBlock || bytes.HasPrefix(text, []byte("//")) {
			line = []byte("\n")
		}
		kept = append(kept, line...)
	}
	return kept
}
