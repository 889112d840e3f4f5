package middleware

import (
	"net/http"

	"seckill/service/setup"
)

// Sender describes where a request comes from, for the set-up checks.
func (p Proxies) Sender(r *http.Request) setup.Sender {
	from := p.origin(r)
	return setup.Sender{
		Address: from.address, Peer: r.RemoteAddr, Forwards: from.forwards,
		IsUnnamed: p.sent(r) && r.Header.Get("X-Forwarded-For") == "",
	}
}
