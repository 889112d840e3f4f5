package web

import "testing"

func TestAModuleLosesItsCommentsAndKeepsItsLines(t *testing.T) {
	for source, want := range map[string]string{
		"// why\ncode();\n":                      "\ncode();\n",
		"/**\n * @param {T} x\n */\ncode();\n":   "\n\n\ncode();\n",
		"  /** @type {T} */ (x) => x,\n":         " (x) => x,\n",
		"go(\"https://a\", \"image/*\");\n* 2\n": "go(\"https://a\", \"image/*\");\n* 2\n",
	} {
		if got := string(withoutComments([]byte(source))); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}
