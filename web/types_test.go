package web_test

import (
	"strings"
	"testing"
)

func TestNoTypeDeclarationIsServed(t *testing.T) {
	for name := range newSite(t).Assets() {
		if strings.HasSuffix(name, ".ts") {
			t.Errorf("%s belongs outside web/assets, all of which goes into the binary", name)
		}
	}
}
