package localserver

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// Prometheus is a private Prometheus.
type Prometheus struct {
	*Process
	URL string
}

// StartPrometheus starts a server with the text of its configuration, and keeps its files in a folder.
func StartPrometheus(dir, config string) (*Prometheus, error) {
	program, err := FindProgram("prometheus")
	if err != nil {
		return nil, err
	}
	addr, _, err := FreeAddr()
	file := filepath.Join(dir, "prometheus.yml")
	if err := errors.Join(err, os.WriteFile(file, []byte(config), 0o600)); err != nil {
		return nil, err
	}
	process, err := Start(Spec{
		Path: program,
		Args: []string{"--config.file", file, "--web.listen-address", addr, "--storage.tsdb.path", filepath.Join(dir, "data")},
		Ready: func(log string) error {
			if !strings.Contains(log, "Server is ready to receive web requests") {
				return errors.New("not ready for requests")
			}
			return nil
		},
	})
	return &Prometheus{process, "http://" + addr}, err
}
