// Package middleware is the Gin middleware that a request passes on its way to a handler:
// load shedding, sessions, rate limits, logs and traces. Fail turns an error into an answer.
package middleware

import (
	"net/http"
	"strings"
	"time"
)

const (
	sessionCookie = "seckill_session"
	deviceCookie  = "seckill_device"
	deviceLife    = 365 * 24 * time.Hour
)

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
// A negative life removes the cookie.
func (g *Guard) SetSessionCookie(w http.ResponseWriter, r *http.Request, token string, life time.Duration) {
	g.setCookie(w, r, sessionCookie, token, life)
}

// SetDeviceCookie marks a browser as one that its user has signed in from.
func (g *Guard) SetDeviceCookie(w http.ResponseWriter, r *http.Request, token string) {
	g.setCookie(w, r, deviceCookie, token, deviceLife)
}

func (g *Guard) setCookie(w http.ResponseWriter, r *http.Request, name, value string, life time.Duration) {
	if g.IsFromAllowedOrigin(r) {
		return // Another site's page must not sign the browser in or out here.
	}
	http.SetCookie(w, &http.Cookie{
		Name:     name,
		Value:    value,
		Path:     "/",
		MaxAge:   int(life.Seconds()),
		HttpOnly: true,
		SameSite: http.SameSiteLaxMode,
		Secure:   g.httpsOnly || g.proxies.origin(r).https,
	})
}
