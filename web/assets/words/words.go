// Package words gives the server the shop's languages. Each is one folder beside this file, named by its BCP 47 tag,
// with the pages' words, the mail's templates and a language.json.
package words

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"seckill/domain"
)

// maxCodeLength is the size of the column that stores a user's language.
const maxCodeLength = 8

//go:embed */language.json */mail
var files embed.FS

// Language is one folder, as its language.json describes it.
type Language struct {
	Code domain.Language `json:"-"`
	// Name is what the language calls itself.
	Name string `json:"name"`
	// NoScript asks for JavaScript, in a browser that has it turned off.
	NoScript string `json:"no_script"`
	// StripeLocale is Stripe's name for the language, or "auto" if it has none. StripeOrder names an order on
	// Stripe's page, with {shop} and {order} in it.
	StripeLocale string `json:"stripe_locale"`
	StripeOrder  string `json:"stripe_order"`
}

// load panics on a faulty folder, as template.Must does: the files are part of the binary.
var load = sync.OnceValue(func() (languages []Language) {
	manifests, _ := fs.Glob(files, "*/language.json") // The pattern is valid.
	for _, manifest := range manifests {
		language, err := read(manifest)
		if err != nil {
			panic(fmt.Errorf("words/%s: %w", manifest, err))
		}
		if language.Code == domain.English {
			languages = slices.Insert(languages, 0, language)
		} else {
			languages = append(languages, language)
		}
	}
	return languages
})

func read(manifest string) (Language, error) {
	language := Language{Code: domain.Language(path.Dir(manifest))}
	if len(language.Code) > maxCodeLength {
		return language, fmt.Errorf("the folder's name must have at most %d characters", maxCodeLength)
	}
	content, err := files.ReadFile(manifest)
	if err != nil {
		return language, err
	}
	return language, json.Unmarshal(content, &language)
}

// Languages lists every language, English first.
func Languages() []Language { return slices.Clone(load()) }

// Of returns the language that is closest to a tag: the one of that name, or else of a shorter form of it, as zh is
// of zh-CN, or else English.
func Of(tag domain.Language) Language {
	parts := strings.FieldsFunc(string(tag), func(r rune) bool { return r == '-' || r == '_' })
	for n := min(len(parts), maxCodeLength); n > 0; n-- {
		for _, language := range load() {
			if strings.EqualFold(string(language.Code), strings.Join(parts[:n], "-")) {
				return language
			}
		}
	}
	return load()[0]
}

// Match returns the code of the language that is closest to a tag.
func Match(tag string) domain.Language { return Of(domain.Language(tag)).Code }

// Check reads a choice of language, and refuses one that the shop does not speak. None is English.
func Check(chosen domain.Language) (domain.Language, error) {
	var codes []domain.Language
	for _, language := range load() {
		codes = append(codes, language.Code)
	}
	chosen = cmp.Or(chosen, domain.English)
	return chosen, domain.CheckOneOf("language", chosen, codes...)
}

// Mail returns the files, and the pattern that finds the language's mail templates among them.
func (l Language) Mail() (fs.FS, string) { return files, string(l.Code) + "/mail/*.txt" }
