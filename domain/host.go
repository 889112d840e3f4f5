package domain

import (
	"net/url"
	"strings"
)

// HostName returns the name in a Host header, in lower case and without its port.
func HostName(host string) string { return strings.ToLower((&url.URL{Host: host}).Hostname()) }

// ParseWebURL reads a whole http or https address, and reports whether the text is one.
func ParseWebURL(text string) (*url.URL, bool) {
	u, err := url.Parse(text)
	return u, err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}
