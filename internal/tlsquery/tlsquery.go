// Package tlsquery reads the TLS options that the URLs of MySQL and Redis share.
package tlsquery

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
)

// Take removes ca_file, cert_file, key_file and server_name from a query, and
// returns the verifying configuration that they describe, or nil without them.
func Take(query url.Values) (*tls.Config, error) {
	before := len(query)
	take := func(name string) string {
		defer query.Del(name)
		return query.Get(name)
	}
	caFile, certFile, keyFile := take("ca_file"), take("cert_file"), take("key_file")
	config := &tls.Config{ServerName: take("server_name")}
	if len(query) == before {
		return nil, nil
	}
	if caFile != "" {
		authorities, err := os.ReadFile(caFile)
		if err != nil {
			return nil, fmt.Errorf("ca_file: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(authorities) {
			return nil, errors.New("ca_file holds no PEM certificate")
		}
	}
	if certFile != "" || keyFile != "" {
		pair, err := tls.LoadX509KeyPair(certFile, keyFile)
		if err != nil {
			return nil, fmt.Errorf("cert_file and key_file must name a certificate and its key: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
