package middleware

import (
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"net/http"
	"regexp"

	"github.com/gin-gonic/gin"
)

const requestIDHeader = "X-Request-Id"

// plainID matches the ids that proxies make, and nothing that needs escaping in a header.
var plainID = regexp.MustCompile(`^[\w.:;=+/@-]{1,128}$`)

// Identify gives every answer a request id: a trusted proxy's, or else a new one. It wraps
// the router, whose own redirects pass no middleware.
func (p Proxies) Identify(router http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id := r.Header[requestIDHeader]
		if len(id) != 1 || !p.sent(r) || !plainID.MatchString(id[0]) {
			id = []string{newRequestID()}
		}
		w.Header()[requestIDHeader] = id
		router.ServeHTTP(w, r)
	})
}

func newRequestID() string {
	var random [8]byte
	binary.BigEndian.PutUint64(random[:], rand.Uint64())
	return hex.EncodeToString(random[:])
}

// RequestID returns the id that Identify has given to a request.
func RequestID(c *gin.Context) string { return c.Writer.Header()[requestIDHeader][0] }
