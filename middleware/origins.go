package middleware

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/idna"
)

// BearerProtocol is the WebSocket subprotocol that a token follows. A page cannot give a WebSocket any header.
const BearerProtocol = "bearer"

const (
	allowOrigin = "Access-Control-Allow-Origin"
	adminAPI    = "/api/v1/admin/"
)

// Header values that many answers share, and that nothing may change.
var (
	anyOrigin      = []string{"*"}
	variesByOrigin = []string{"Origin"}
	exposedHeaders = []string{"Content-Disposition, ETag, RateLimit, RateLimit-Policy, Retry-After, WWW-Authenticate, X-Request-Id"}
	allowedHeaders = []string{"Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID"}
	allowedMethods = []string{"GET, POST, PUT, PATCH, DELETE"}
	// preflightSeconds is the longest that Chromium remembers a preflight.
	preflightSeconds = []string{"7200"}
)

// Origins are the other sites whose pages may call the shopper's API, spelt as a browser sends them.
type Origins map[string]bool

// ParseOrigins reads origins such as https://www.example.com.
func ParseOrigins(texts []string) (Origins, error) {
	origins := Origins{}
	for text := range strings.FieldsSeq(strings.Join(texts, " ")) {
		origin, ok := spellOrigin(text)
		if !ok {
			return nil, fmt.Errorf("%q must be a scheme and one host, with no path or wildcard, such as https://www.example.com", text)
		}
		origins[origin] = true
	}
	return origins, nil
}

// spellOrigin writes an origin as browsers do: in lower-case ASCII, and without its scheme's usual port.
func spellOrigin(text string) (origin string, ok bool) {
	text = strings.ToLower(strings.TrimSuffix(text, "/"))
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || text != u.Scheme+"://"+u.Host {
		return "", false
	}
	host, err := idna.New(idna.MapForLookup(), idna.StrictDomainName(false)).ToASCII(u.Hostname())
	if address, notAddress := netip.ParseAddr(u.Hostname()); notAddress == nil && address.Is6() {
		host, err = "["+address.String()+"]", nil
	}
	usualPort, isWeb := map[string]string{"http": "80", "https": "443"}[u.Scheme]
	if port := u.Port(); port != "" && port != usualPort {
		host += ":" + port
	}
	return u.Scheme + "://" + host, err == nil && isWeb && !strings.Contains(host, "*")
}

// IsFromAllowedOrigin reports whether a request comes from a page of another site that the operator has listed.
func (g *Guard) IsFromAllowedOrigin(r *http.Request) bool { return g.allowed[r.Header.Get("Origin")] }

// Share opens the shopper's API to the allowed origins (CORS), and the public files to all. It wraps the router, so
// that every refusal has the headers too, and a preflight costs no routing.
func (g *Guard) Share(router http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header, path, isAllowed := w.Header(), r.URL.Path, g.IsFromAllowedOrigin(r)
		if isAllowed {
			keepOnlyBearer(r.Header)
		}
		if isPublicFile(path) {
			header[allowOrigin] = anyOrigin
		}
		if len(g.allowed) == 0 || !strings.HasPrefix(path, "/api/") || strings.HasPrefix(path, adminAPI) {
			router.ServeHTTP(w, r)
			return
		}
		// An answer without the headers varies too, or a cache would give it to an allowed origin.
		header["Vary"] = variesByOrigin
		if isAllowed {
			header[allowOrigin], header["Access-Control-Expose-Headers"] = r.Header["Origin"][:1], exposedHeaders
		}
		if isAllowed && r.Method == http.MethodOptions {
			header["Access-Control-Allow-Methods"], header["Access-Control-Allow-Headers"] = allowedMethods, allowedHeaders
			header["Access-Control-Max-Age"] = preflightSeconds
			w.WriteHeader(http.StatusNoContent)
			return
		}
		router.ServeHTTP(w, r)
	})
}

// isPublicFile names the files that are the same for everyone. nginx and CDNs serve them without knowing the origins.
func isPublicFile(path string) bool {
	folder, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return folder == "assets" || folder == "pictures" || folder == "theme" || path == "/embed.js"
}

// keepOnlyBearer drops a request's cookies, and takes a WebSocket's token from its subprotocols.
func keepOnlyBearer(header http.Header) {
	delete(header, "Cookie")
	if token, found := strings.CutPrefix(header.Get("Sec-Websocket-Protocol"), BearerProtocol+","); found {
		header.Set("Authorization", "Bearer "+token)
	}
}
