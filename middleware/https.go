package middleware

import (
	"net/http"
	"net/url"
	"slices"

	"seckill/domain"
)

// RedirectTo sends every request to the same path and query at the shop's public address.
func RedirectTo(publicURL string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		rest := url.URL{Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, publicURL+rest.RequestURI(), http.StatusPermanentRedirect)
	})
}

// OverHTTPS tells browsers to use only HTTPS for a year (HSTS), and redirects the shop's other names to its public
// address. Subdomains are left out of HSTS, since they may be other sites.
func OverHTTPS(publicURL string, otherNames []string, routes http.Handler) http.Handler {
	redirect, forAYear := RedirectTo(publicURL), []string{"max-age=31536000"}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Strict-Transport-Security"] = forAYear
		if slices.Contains(otherNames, domain.HostName(r.Host)) {
			redirect.ServeHTTP(w, r)
			return
		}
		routes.ServeHTTP(w, r)
	})
}
