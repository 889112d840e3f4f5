package domain

import (
	"net/url"
	"strings"
)

// HostName returns the name in a Host header, in lower case and without its port.
func HostName(host string) string { return strings.ToLower((&url.URL{Host: host}).Hostname()) }
