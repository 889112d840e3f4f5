package localserver

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Nginx is a private nginx in one process.
type Nginx struct {
	*Process
	// URL is the address that it serves, without a closing slash.
	URL string

	dir string
}

// StartNginx runs the text of the shipped nginx.conf on a free port, with
// siteDir as its root and each host:port of upstreams as an instance of the
// shop. The error wraps ErrNotInstalled if the machine has no nginx.
func StartNginx(conf, siteDir string, upstreams ...string) (*Nginx, error) {
	server, err := FindProgram("nginx")
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "seckill-nginx-")
	if err != nil {
		return nil, err
	}
	n := &Nginx{dir: dir}
	if err := n.start(server, conf, siteDir, upstreams); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return n, nil
}

// Close kills the server and deletes its folder.
func (n *Nginx) Close() error {
	n.Kill()
	return os.RemoveAll(n.dir)
}

func (n *Nginx) start(server, conf, siteDir string, upstreams []string) error {
	addr, _, err := FreeAddr()
	if err != nil {
		return err
	}
	var servers strings.Builder
	for _, upstream := range upstreams {
		servers.WriteString("server " + upstream + "${1};")
	}
	for _, change := range []struct{ pattern, replacement string }{
		{`listen 8080\b`, "listen " + addr},
		{`root /srv/site;`, `root "` + siteDir + `";`},
		{`server app:8080(?: resolve)?(.*);`, servers.String()},
		{`/var/cache/nginx\b`, n.dir},
	} {
		pattern := regexp.MustCompile(change.pattern)
		if !pattern.MatchString(conf) {
			return fmt.Errorf("nginx.conf has nothing like %q", change.pattern)
		}
		conf = pattern.ReplaceAllString(conf, change.replacement)
	}
	path := filepath.Join(n.dir, "nginx.conf")
	if err := os.WriteFile(path, []byte(conf), 0o600); err != nil {
		return err
	}
	n.URL = "http://" + addr
	n.Process, err = Start(Spec{
		Path: server, Args: []string{"-p", n.dir, "-c", path, "-e", "stderr", "-g", "daemon off; master_process off;"},
		Ready: n.ready,
	})
	return err
}

// ready relies on nginx writing its pid file once it listens.
func (n *Nginx) ready(string) error {
	_, err := os.Stat(filepath.Join(n.dir, "nginx.pid"))
	return err
}
