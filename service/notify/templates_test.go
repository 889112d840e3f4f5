package notify

import (
	"slices"
	"testing"

	"seckill/domain"
)

func TestEveryLanguageHasEveryTemplate(t *testing.T) {
	names := map[domain.Language][]string{}
	for language, templates := range NewMail(nil, func() domain.Shop { return domain.Shop{} }, nil).templates {
		for _, template := range templates.Templates() {
			names[language] = append(names[language], template.Name())
		}
		slices.Sort(names[language])
	}
	if len(names[domain.English]) == 0 || !slices.Equal(names[domain.English], names[domain.Chinese]) {
		t.Errorf("the templates differ: %v", names)
	}
}
