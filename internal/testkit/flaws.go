package testkit

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"seckill/internal/localserver"
)

const flawVariable = "PLANTED_FLAW"

// Flaw is a bug to plant in the shop, which shows that a harness can fail.
type Flaw struct {
	// File is a source file that holds Text once. It is read, and stays as it is.
	File, Text string
	// Replacement takes the place of Text. Its word FLAWED is true only in a shop that has the flaw's Option.
	Replacement string
}

// Option turns the flaw on in a shop that runs a FlawedBinary.
func (f Flaw) Option() Option { return Setting(flawVariable, f.File) }

// FlawedBinary returns a function that builds the shop with flaws, one to a file.
// They share one build, because each would compile most of the module again.
func FlawedBinary(flaws ...Flaw) func(testing.TB) localserver.Binary {
	once := sync.OnceValues(func() (localserver.Binary, error) { return buildFlawed(flaws) })
	return func(t testing.TB) localserver.Binary {
		t.Helper()
		Binary(t) // Two builds at once would each compile every package.
		binary, err := once()
		Must(t, err)
		return binary
	}
}

func buildFlawed(flaws []Flaw) (localserver.Binary, error) {
	shared, err := sharedDir.get()
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(shared, "flawed")
	if err != nil {
		return "", err
	}
	replacements := map[string]string{}
	for i, flaw := range flaws {
		replacements[flaw.File] = filepath.Join(dir, fmt.Sprint(i, ".go"))
		if err := flaw.writeTo(replacements[flaw.File]); err != nil {
			return "", err
		}
	}
	overlay, err := json.Marshal(JSON{"Replace": replacements})
	if err != nil {
		return "", err
	}
	overlayFile := filepath.Join(dir, "overlay.json")
	if err := os.WriteFile(overlayFile, overlay, 0o600); err != nil {
		return "", err
	}
	return buildInto(dir, "-overlay="+overlayFile)
}

func (f Flaw) writeTo(path string) error {
	content, err := os.ReadFile(f.File)
	if err != nil {
		return err
	}
	source := string(content)
	if n := strings.Count(source, f.Text); n != 1 {
		return fmt.Errorf("%s holds %q %d times, want once", f.File, f.Text, n)
	}
	isOn := fmt.Sprintf("(flawos.Getenv(%q) == %q)", flawVariable, f.File)
	source = strings.Replace(source, f.Text, strings.ReplaceAll(f.Replacement, "FLAWED", isOn), 1)
	source = strings.Replace(source, "\nimport (", "\nimport (flawos \"os\";", 1)
	return os.WriteFile(path, []byte(source), 0o600)
}
