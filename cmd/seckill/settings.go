package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/netip"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel/trace"

	"seckill/domain"
	"seckill/internal/drand"
	"seckill/middleware"
	"seckill/repository"
)

const maxShopName = 100

// settings are the operator's choices. check fills the unexported fields.
type settings struct {
	Listen         string        `default:"127.0.0.1:8080" help:"Address to serve on."`
	DataDir        string        `default:"./data" help:"Folder for the embedded database and its key."`
	DatabaseURL    string        `placeholder:"URL" help:"mysql://user:password@host:3306/name, with ?tls=true for TLS. Without it, the shop uses SQLite."`
	RedisURL       string        `placeholder:"URL" help:"redis://host:6379/0, redis+sentinel://… or redis+cluster://…, with rediss for TLS. Without it, the shop uses process memory."`
	Currency       string        `placeholder:"USD" help:"The shop's currency, which is fixed once a price is stored."`
	PublicURL      string        `placeholder:"URL" help:"Where shoppers reach the shop. By default, the domain or else the listening address."`
	ShopName       string        `default:"Seckill" help:"The name on the pages, until the merchant chooses one."`
	SiteDir        string        `placeholder:"DIR" help:"Folder of static pages to keep current, for nginx or a CDN."`
	MaxStreams     int           `default:"20000" help:"Live streams that this process may hold open."`
	EventRetention time.Duration `default:"90d" help:"How long the feed of events and the webhooks' log are kept."`
	SecretKey      string        `placeholder:"KEY" help:"Encrypts the stored secrets. MySQL needs it. On SQLite, a key file stands in for it."`
	StaffTwoStep   bool          `help:"Refuse staff who have not turned on two-step sign-in."`
	CaptchaPool    *int          `placeholder:"N" help:"Captchas to keep ready for a sale. By default, that follows its size."`
	DrandURLs      []string      `name:"drand-urls" default:"https://api.drand.sh,https://api2.drand.sh,https://api3.drand.sh,https://drand.cloudflare.com" placeholder:"URL" help:"Where draws fetch drand's rounds, in turn, or none. By default, its public mirrors."`
	TrustedProxies []string      `default:"127.0.0.0/8,::1" placeholder:"CIDR" help:"Addresses or networks whose X-Forwarded-For and X-Forwarded-Proto are believed, or none. By default, loopback."`
	AllowedOrigins []string      `placeholder:"ORIGIN" help:"Other sites whose pages may call the shopper's API with a bearer token, such as https://www.example.com."`
	RateLimits     []string      `placeholder:"ROUTE=RATE" help:"Replace routes' limits, as in 'POST /sales/{id}/orders=60/1m'."`
	MetricsListen  string        `placeholder:"ADDRESS" help:"Private address for /metrics and /debug/pprof. Off unless set."`
	LogLevel       string        `default:"info" help:"debug, info, warn or error."`

	HTTPS httpsSettings `embed:""`

	Issuer issuerSettings `embed:""`

	Payments paymentSettings `embed:""`

	Mail                 mailSettings `embed:""`
	WebhooksAllowPrivate bool         `help:"Let webhooks call private and loopback addresses."`

	// demo offers the test payment. No flag sets it.
	demo bool
	// isService is set in a server or a worker, whose standard error is a log.
	isService   bool
	environment `kong:"-"`
	// keyDir stays the shop's folder while a restore works in another.
	keyDir  string
	proxies middleware.Proxies
	origins middleware.Origins
	drand   drand.Mirrors
	rates   map[string]middleware.Rate
	log     *slog.Logger
	// tracer is nil unless traces are on.
	tracer trace.Tracer
}

// wrongSetting names a setting in both of its spellings.
func wrongSetting(flag string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("SECKILL_%s (--%s): %w", strings.ToUpper(strings.ReplaceAll(flag, "-", "_")), flag, err)
}

func (s *settings) check() error {
	s.Currency = strings.ToUpper(strings.TrimSpace(s.Currency))
	s.SecretKey = strings.TrimSpace(s.SecretKey)
	s.keyDir = s.DataDir
	// Every check runs, so that the operator hears of all faults at once.
	err := errors.Join(
		wrongSetting("data-dir", s.checkDataDir()),
		wrongSetting("shop-name", domain.CheckLine("the name", &s.ShopName, 1, maxShopName)),
		wrongSetting("listen", checkAddress(s.Listen)),
		wrongSetting("metrics-listen", checkAddress(cmp.Or(s.MetricsListen, ":0"))),
		wrongSetting("public-url", s.checkPublicURL()),
		s.HTTPS.check(),
		wrongSetting("public-url", s.followDomain()),
		wrongSetting("trusted-proxies", s.parseProxies()),
		wrongSetting("allowed-origins", s.parseOrigins()),
		s.Issuer.check(),
		wrongSetting("drand-urls", s.parseDrandURLs()),
		wrongSetting("rate-limits", s.parseRates()),
		wrongSetting("bank-hold", domain.CheckRange("its seconds", int64(s.Payments.BankHold.Seconds()), 1, domain.MaxHoldSeconds)),
		wrongSetting("checkout-url", s.Payments.checkCheckoutURL()),
		wrongSetting("max-streams", domain.CheckRange("the number", int64(s.MaxStreams), 0, math.MaxInt32)),
		wrongSetting("event-retention", domain.CheckRange("its seconds", int64(s.EventRetention.Seconds()), 1, math.MaxInt64)),
		wrongSetting("secret-key", checkSecretKey(s.SecretKey)),
		wrongSetting("captcha-pool", domain.CheckRange("the number", int64(*cmp.Or(s.CaptchaPool, new(0))), 0, math.MaxInt32)),
		wrongSetting("log-level", s.openLog()),
	)
	if err == nil && len(s.unknown) > 0 {
		s.log.Warn("these variables are not settings, and are ignored", "names", s.unknown)
	}
	return err
}

func checkAddress(address string) error {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return fmt.Errorf("%q must be a host and a port, such as 127.0.0.1:8080", address)
	}
	return nil
}

// checkDataDir refuses to start beside a shop whose folder has the untrimmed name, as release 1 made it. Trimming the
// setting would otherwise open a new, empty shop.
func (s *settings) checkDataDir() error {
	if old := s.untrimmed["SECKILL_DATA_DIR"]; old != "" && s.DatabaseURL == "" && repository.HasSQLite(old) {
		return fmt.Errorf("there is a shop in %q, whose name has a space or a line end: rename that folder to %q", old, s.DataDir)
	}
	return nil
}

func (s *settings) checkPublicURL() error {
	s.PublicURL = strings.TrimRight(s.PublicURL, "/")
	if s.PublicURL == "" {
		return nil
	}
	u, ok := domain.ParseWebURL(s.PublicURL)
	if !ok || s.PublicURL != u.Scheme+"://"+u.Host {
		return fmt.Errorf("%q must be a scheme and a host, such as https://shop.example.com", s.PublicURL)
	}
	return nil
}

func (s *settings) parseProxies() error {
	for text := range strings.FieldsSeq(strings.Join(s.TrustedProxies, " ")) {
		if strings.EqualFold(text, "none") { // It ends the list, since Compose adds networks before and after the operator's.
			break
		}
		network, err := netip.ParsePrefix(text)
		if address, addressErr := netip.ParseAddr(text); addressErr == nil {
			network, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return fmt.Errorf("%q must be an address or a network, such as 10.0.0.0/8, or else none", text)
		}
		s.proxies = append(s.proxies, network)
	}
	return nil
}

func (s *settings) parseOrigins() (err error) {
	s.origins, err = middleware.ParseOrigins(s.AllowedOrigins)
	return err
}

func (s *settings) parseRates() (err error) {
	s.rates = map[string]middleware.Rate{}
	for _, text := range s.RateLimits {
		route, rate, _ := strings.Cut(text, "=")
		name := strings.Join(strings.Fields(route), " ")
		s.rates[name], err = middleware.ParseRate(rate)
		if err != nil {
			return fmt.Errorf("%s: %w", route, err)
		}
	}
	return nil
}

func (s *settings) openLog() error {
	var level slog.Level
	if level.UnmarshalText([]byte(s.LogLevel)) != nil {
		return fmt.Errorf("%q must be debug, info, warn or error", s.LogLevel)
	}
	s.log = slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	return nil
}

// tell says something that the operator must know: in the log, or plainly to whoever ran a command.
func (s *settings) tell(format string, args ...any) {
	switch text := fmt.Sprintf(format, args...); {
	case s.demo:
	case s.isService:
		s.log.Warn(text)
	default:
		fmt.Fprintln(os.Stderr, text)
	}
}
