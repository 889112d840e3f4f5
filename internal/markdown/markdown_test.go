package markdown_test

import (
	"strings"
	"testing"

	"seckill/internal/markdown"
)

func TestHTML(t *testing.T) {
	for source, want := range map[string]string{
		"**注意：**文字**（一）**和 2 * 3":          "<p><strong>注意：</strong>文字<strong>（一）</strong>和 2 * 3</p>",
		"Tea Ltd\r\n1 High St":             "<p>Tea Ltd<br>1 High St</p>",
		"# Terms":                          "<h2>Terms</h2>",
		"[Call](tel:+4412) [up](/pages/a)": `<p><a href="tel:+4412">Call</a> <a href="/pages/a">up</a></p>`,
		"Ask a@shop.example":               `<p>Ask <a href="mailto:a@shop.example">a@shop.example</a></p>`,
		"| a |\n| -: |":                    `<table><thead><tr><th align="right">a</th></tr></thead></table>`,
		"![Logo](/pictures/a.png)":         `<p><img src="/pictures/a.png" alt="Logo"></p>`,

		"<script>alert(1)</script>":           "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
		"a <img src=x onerror=alert(1)>":      "<p>a &lt;img src=x onerror=alert(1)&gt;</p>",
		"[a *b*](JavaScript:alert(1))":        "<p>a <em>b</em></p>",
		"[a](&#106;avascript&colon;alert(1))": "<p>a</p>",
		"[a][r]\n\n[r]: data:text/html,x":     "<p>a</p>",
		"<javascript:alert(1)>":               "<p>javascript:alert(1)</p>",
		"![Map](https://other.example/a.png)": "<p>Map</p>",
		"![Map](/pictures/../sign-in)":        "<p>Map</p>",
		`[a](/x "\" onclick=\"alert(1)")`:     `<p><a href="/x" title="&quot; onclick=&quot;alert(1)">a</a></p>`,
	} {
		if got := strings.ReplaceAll(markdown.HTML(source), "\n", ""); got != want {
			t.Errorf("%q gives %s, want %s", source, got, want)
		}
	}
}
