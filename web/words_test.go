package web_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

const (
	wordsFolder = "assets/words"
	// serverWords translates the server's sentences, so it is empty in the language that they are written in.
	serverWords, serverLanguage = "console-server.js", "en"
)

var placeholder = regexp.MustCompile(`\{\w+\}`)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func languageFolders() (tags []string) {
	for _, entry := range must(os.ReadDir(wordsFolder)) {
		if entry.IsDir() {
			tags = append(tags, entry.Name())
		}
	}
	return tags
}

// filesIn reads the files below a folder whose names end as given.
func filesIn(t *testing.T, folder, suffix string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasSuffix(name, suffix) {
			files[name] = string(must(os.ReadFile(path.Join(folder, name))))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// tableReader finds the keys of a module's object literals. It reads the module without its comments and spaces.
type tableReader struct {
	rest  string
	found map[string]string
}

var (
	quoted     = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`
	inTemplate = regexp.MustCompile("\\\\.|\\$\\{|`|$")
	nextToken  = regexp.MustCompile(`(?s)^(?:` + quoted + `|\\.|\$\{|\w+|.)`)
)

func (r *tableReader) next() string {
	token := nextToken.FindString(r.rest)
	r.rest = r.rest[len(token):]
	return token
}

// skipTo passes over code, up to and with the first of some marks that is outside all brackets and strings.
func (r *tableReader) skipTo(marks ...string) string {
	for r.rest != "" {
		token := r.next()
		if slices.Contains(marks, token) {
			return token
		}
		if end, opens := map[string]string{"(": ")", "[": "]", "{": "}"}[token]; opens {
			r.skipTo(end)
		} else if token == "`" {
			r.skipTemplate()
		}
	}
	return ""
}

func (r *tableReader) skipTemplate() {
	for r.rest != "" {
		mark := inTemplate.FindStringIndex(r.rest)
		token := r.rest[mark[0]:mark[1]]
		r.rest = r.rest[mark[1]:]
		if token == "`" {
			return
		}
		if token == "${" {
			r.skipTo("}")
		}
	}
}

// table reads an object after its opening brace, and notes each key's path with its value as written.
func (r *tableReader) table(prefix string) {
	for end := ","; end == "," && !strings.HasPrefix(r.rest, "}"); {
		key := prefix + strings.Trim(r.next(), `"'`)
		value := strings.TrimPrefix(r.rest, ":")
		if inner, nested := strings.CutPrefix(r.rest, ":{"); nested {
			r.rest = inner
			r.table(key + " › ")
		}
		end = r.skipTo(",", "}")
		r.found[key] = value[:len(value)-len(r.rest)-len(end)]
		if end == "}" {
			return
		}
	}
	r.next()
}

// wordsOf gives all that a language's folder holds: each file, and each key of a module or of the manifest.
func wordsOf(t *testing.T, language string) map[string]string {
	t.Helper()
	found := map[string]string{}
	for name, source := range filesIn(t, path.Join(wordsFolder, language), "") {
		found[name] = ""
		if path.Ext(name) == ".json" {
			if !json.Valid([]byte(source)) {
				t.Fatalf("%s/%s is not JSON", language, name)
			}
			source = "export default " + source
		} else if path.Ext(name) != ".js" {
			continue
		}
		result := api.Transform(source, api.TransformOptions{MinifyWhitespace: true, Charset: api.CharsetUTF8})
		_, table, exports := strings.Cut(string(result.Code), "export default{")
		if !exports {
			t.Fatalf("%s/%s does not export an object: %v", language, name, result.Errors)
		}
		(&tableReader{rest: table, found: found}).table(name + " › ")
	}
	return found
}

// serverSentences gives the sentence of each reason that the console words by itself. A failure that may pass is
// worded from its code.
func serverSentences() map[string]string {
	passing := []string{"internal", "outcome_unknown", "overloaded", "rate_limited", "unavailable"}
	sentences := map[string]string{}
	rows := regexp.MustCompile("(?m)^\\| `(\\w+)` \\| `(\\w+)` \\| (.*) \\|$")
	for _, row := range rows.FindAllStringSubmatch(string(must(os.ReadFile("../docs/refusals.md"))), -1) {
		if !slices.Contains(passing, row[1]) {
			sentences[row[2]] = strings.Replace(row[3], "…", "{field}", 1)
		}
	}
	return sentences
}

func TestEveryLanguageHasTheSameKeys(t *testing.T) {
	all, speakers := map[string]map[string]string{}, map[string][]string{}
	for _, language := range languageFolders() {
		all[language] = wordsOf(t, language)
		for key := range all[language] {
			speakers[key] = append(speakers[key], language)
		}
	}
	if speakers["shop.js › sale › states › open"] == nil || speakers["shop.js › faults › forbidden"] == nil {
		t.Fatalf("the keys were misread: %v", speakers)
	}
	for language, words := range all {
		for _, key := range slices.Sorted(maps.Keys(speakers)) {
			_, has := words[key]
			if !has && (language != serverLanguage || !strings.HasPrefix(key, serverWords+" › ")) {
				t.Errorf("%s lacks %s, which is in %v", language, key, speakers[key])
			}
		}
	}
}

func TestEveryLanguageWordsEveryReason(t *testing.T) {
	sentences := serverSentences()
	if sentences["too_long"] == "" {
		t.Fatalf("the reasons were misread: %v", sentences)
	}
	for _, language := range languageFolders() {
		words := wordsOf(t, language)
		for _, reason := range slices.Sorted(maps.Keys(sentences)) {
			own := words["console-kit.js › refusals › "+reason] + words[serverWords+" › reasons › "+reason]
			if own == "" && language != serverLanguage {
				t.Errorf("%s/%s lacks %s: %q,", language, serverWords, reason, sentences[reason])
			}
			for _, name := range placeholder.FindAllString(own, -1) {
				if name != "{field}" && !strings.Contains(sentences[reason], name) {
					t.Errorf("in %s, %s has %s, which the server does not send", language, reason, name)
				}
			}
		}
	}
}

func TestEveryLanguageNamesEveryFieldThatIsRefused(t *testing.T) {
	named := regexp.MustCompile(`\b(?:Invalid|About|Check[A-Z]\w*)\("([a-z][a-z0-9_]*?)(?:_id)?"`)
	fields := map[string]bool{}
	for _, layer := range []string{"domain", "service", "handler"} {
		for name, source := range filesIn(t, "../"+layer, ".go") {
			for _, match := range named.FindAllStringSubmatch(source, -1) {
				fields[match[1]] = fields[match[1]] || !strings.HasSuffix(name, "_test.go")
			}
		}
	}
	if !fields["title"] {
		t.Fatalf("the fields were misread: %v", fields)
	}
	for _, language := range languageFolders() {
		words := wordsOf(t, language)
		for field, refused := range fields {
			if refused && language != serverLanguage && words[serverWords+" › fields › "+field] == "" {
				t.Errorf("%s/%s lacks the field %s", language, serverWords, field)
			}
		}
	}
}
