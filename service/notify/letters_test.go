package notify

import (
	"slices"
	"testing"

	"seckill/domain"
)

func TestEveryLanguageHasEveryLetter(t *testing.T) {
	names := map[domain.Language][]string{}
	for language, letters := range NewMail(nil, func() domain.Shop { return domain.Shop{} }, nil).templates {
		for _, letter := range letters.Templates() {
			names[language] = append(names[language], letter.Name())
		}
		slices.Sort(names[language])
	}
	if len(names[domain.English]) == 0 || !slices.Equal(names[domain.English], names[domain.Chinese]) {
		t.Errorf("the letters differ: %v", names)
	}
}
