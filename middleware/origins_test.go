package middleware

import "testing"

func TestOriginsAreSpeltAsBrowsersSendThem(t *testing.T) {
	for typed, want := range map[string]string{
		"https://www.example.com": "https://www.example.com", "HTTPS://WWW.Example.com:443/": "https://www.example.com",
		"http://localhost:8081": "http://localhost:8081", "http://a.example:443": "http://a.example:443",
		"https://bücher.example": "https://xn--bcher-kva.example", "http://[0:0::1]:80": "http://[::1]",
		"*": "", "null": "", "https://*.example.com": "", "example.com": "", "https://": "", "ftp://example.com": "",
		"https://example.com/shop": "", "https://example.com?a": "", "https://example.com#": "", "https://me@example.com": "",
	} {
		origins, err := ParseOrigins([]string{typed})
		if (err != nil) != (want == "") || origins[want] != (want != "") {
			t.Errorf("%s gives %v and the error %v, want %q", typed, origins, err, want)
		}
	}
}
