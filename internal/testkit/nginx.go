package testkit

import (
	"strings"

	"seckill/internal/localserver"
)

// Nginx puts nginx in front of all the shop's instances, serving siteDir, and
// returns it with a guest who goes through it. It needs nginx as Need does.
func (s *Shop) Nginx(conf, siteDir string) (*localserver.Nginx, *Client) {
	s.t.Helper()
	upstreams := make([]string, len(s.Instances))
	for i, instance := range s.Instances {
		upstreams[i] = strings.TrimPrefix(instance.URL, "http://")
	}
	nginx, err := localserver.StartNginx(conf, siteDir, upstreams...)
	Must(s.t, err)
	s.t.Cleanup(func() {
		if s.t.Failed() {
			s.t.Logf("log of nginx:\n%s", nginx.LogTail())
		}
		Must(s.t, nginx.Close())
	})
	guest := *s.Guest
	guest.url = nginx.URL
	return nginx, &guest
}
