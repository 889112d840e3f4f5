package main

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"seckill/domain"
)

// httpsSettings let the shop end TLS by itself. check fills the unexported fields.
type httpsSettings struct {
	Domain      []string `placeholder:"NAME" help:"Serve HTTPS under this name, with a certificate that the shop gets and renews. Further names redirect to the first."`
	HTTPSListen string   `name:"https-listen" default:":443" help:"With a domain, the address for HTTPS."`
	HTTPPort    int      `name:"http-port" default:"80" help:"With a domain, the port of that address that redirects plain HTTP."`
	ACMEURL     string   `name:"acme-url" default:"https://acme-v02.api.letsencrypt.org/directory" help:"The certificate authority's ACME directory. Using it accepts its terms."`
	ACMEEmail   string   `name:"acme-email" placeholder:"EMAIL" help:"A contact for the certificate authority."`
	ACMECAFile  string   `name:"acme-ca-file" placeholder:"FILE" help:"The root certificate of a private authority's ACME directory, as PEM."`

	// names are the domains as DNS spells them. Without any, the shop speaks only HTTP.
	names []string
	roots *x509.CertPool
}

func (h *httpsSettings) check() error {
	return errors.Join(
		wrongSetting("domain", h.parseNames()),
		wrongSetting("https-listen", checkAddress(h.HTTPSListen)),
		wrongSetting("http-port", domain.CheckRange("the port", int64(h.HTTPPort), 0, math.MaxUint16)),
		wrongSetting("acme-url", h.checkDirectory()),
		wrongSetting("acme-email", h.checkEmail()),
		wrongSetting("acme-ca-file", h.readRoots()),
	)
}

// parseNames also takes a name as a browser's address bar shows it.
func (h *httpsSettings) parseNames() error {
	spelling := idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))
	for typed := range strings.FieldsSeq(strings.Join(h.Domain, " ")) {
		bare := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(typed), "https://"), "http://")
		name, err := spelling.ToASCII(strings.TrimRight(bare, "./"))
		if err != nil || !strings.Contains(name, ".") || net.ParseIP(name) != nil {
			return fmt.Errorf("%q must be a domain name with no port, path or wildcard, such as shop.example.com", typed)
		}
		if !slices.Contains(h.names, name) {
			h.names = append(h.names, name)
		}
	}
	return nil
}

func (h *httpsSettings) checkDirectory() error {
	if u, err := url.Parse(h.ACMEURL); err != nil || u.Scheme != "https" || u.Host == "" {
		return fmt.Errorf("%q must be the https address of an ACME directory", h.ACMEURL)
	}
	return nil
}

func (h *httpsSettings) checkEmail() (err error) {
	if h.ACMEEmail == "" {
		return nil
	}
	email, err := domain.NormalEmail("the contact", h.ACMEEmail)
	if err != nil {
		return err
	}
	h.ACMEEmail, err = domain.ASCIIEmail(email)
	return err
}

func (h *httpsSettings) readRoots() error {
	if h.ACMECAFile == "" {
		return nil
	}
	roots, err := os.ReadFile(h.ACMECAFile)
	if err != nil {
		return err
	}
	h.roots = x509.NewCertPool()
	if !h.roots.AppendCertsFromPEM(roots) {
		return fmt.Errorf("%s holds no certificate in PEM", h.ACMECAFile)
	}
	return nil
}

// followDomain makes the first name the public address. The operator may only add a port to that.
func (s *settings) followDomain() error {
	if len(s.HTTPS.names) == 0 {
		return nil
	}
	own := "https://" + s.HTTPS.names[0]
	s.PublicURL = cmp.Or(strings.ToLower(s.PublicURL), own)
	if s.PublicURL != own && !strings.HasPrefix(s.PublicURL, own+":") {
		return fmt.Errorf("%q does not fit SECKILL_DOMAIN: leave it out, and it is %s", s.PublicURL, own)
	}
	return nil
}
