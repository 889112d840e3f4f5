// Package middleware holds what a request passes on its way to a handler: who
// is calling, from where, how often, and the record of how it went.
package middleware

import (
	"net/http"
	"strings"

	"seckill/domain"
)

const sessionCookie = "seckill_session"

// Token returns the session token of a request: the bearer token, or else the
// cookie. With neither it is empty.
func Token(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	if cookie, err := r.Cookie(sessionCookie); err == nil {
		return cookie.Value
	}
	return ""
}

// SetSessionCookie keeps a token in the browser, out of the reach of scripts.
// An empty token removes the cookie.
func SetSessionCookie(w http.ResponseWriter, shop domain.Shop, token string, expires domain.Time) {
	cookie := &http.Cookie{
		Name: sessionCookie, Value: token, Path: "/", MaxAge: int(expires.Sub(domain.Now()).Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(shop.PublicURL, "https:"),
	}
	http.SetCookie(w, cookie)
}
