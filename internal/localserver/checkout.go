package localserver

import (
	"os/exec"
	"strings"
	"sync"
)

// Checkout returns the top folder of this module. The working directory must be inside it.
var Checkout = sync.OnceValues(func() (string, error) {
	folder, err := output(exec.Command("go", "list", "-m", "-f", "{{.Dir}}"))
	return strings.TrimSpace(folder), err
})
