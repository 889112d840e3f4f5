// Package certificate gets and renews the shop's TLS certificates over ACME, with certmagic. They are kept in the
// database, so all instances share them, and any instance can answer the challenge of another's order.
package certificate

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"log/slog"
	"net"
	"net/http"
	"os"
	"slices"
	"time"

	"github.com/caddyserver/certmagic"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"seckill/domain"
	"seckill/internal/job"
	"seckill/internal/seal"
	"seckill/repository"
)

// Options say which certificates to get, and where.
type Options struct {
	// Names are in ASCII and lower case. No certificate is ever ordered for another name.
	Names []string
	// Directory is the authority's ACME address. Roots are trusted for it, and nil means the system's.
	Directory string
	Roots     *x509.CertPool
	Email     string
	// HTTP and HTTPS are where the shop listens for challenges, on one host.
	HTTP, HTTPS *net.TCPAddr
}

// Service holds the certificates of one process.
type Service struct {
	names  []string
	cache  *certmagic.Cache
	config *certmagic.Config
	issuer *certmagic.ACMEIssuer
}

// New returns a service whose Jobs get the certificates. The caller closes it.
func New(store *repository.Store, vaultKey []byte, o Options, log *slog.Logger, metrics prometheus.Registerer) *Service {
	s, logger := &Service{names: o.Names}, zapLike(log)
	s.cache = certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) { return s.config, nil },
		Logger:           logger,
	})
	s.config = certmagic.New(s.cache, certmagic.Config{
		Storage: &files{locks: &locks{store: store}, store: store, sealer: seal.New(vaultKey, domain.SealsCertificate)},
		OCSP:    certmagic.OCSPConfig{DisableStapling: true},
		Logger:  logger,
		// certmagic stores a key and its certificate one after the other. With a new key at each renewal, a crash
		// between the two would leave a pair that never loads.
		ReusePrivateKeys: true,
	})
	s.issuer = certmagic.NewACMEIssuer(s.config, certmagic.ACMEIssuer{
		CA: o.Directory, TrustedRoots: o.Roots, Email: o.Email, Agreed: true, Logger: logger,
		// certmagic finds these ports taken, and leaves the challenges to the shop's listeners.
		ListenHost: o.HTTPS.IP.String(), AltHTTPPort: o.HTTP.Port, AltTLSALPNPort: o.HTTPS.Port,
	})
	s.config.Issuers = []certmagic.Issuer{s.issuer}
	for _, name := range o.Names {
		promauto.With(metrics).NewGaugeFunc(prometheus.GaugeOpts{
			Name: "seckill_certificate_seconds_left", ConstLabels: prometheus.Labels{"name": name},
			Help: "Time until a name's certificate expires, or 0 without a valid one.",
		}, func() float64 { return s.timeLeft(name).Seconds() })
	}
	return s
}

// Close ends the renewals.
func (s *Service) Close() { s.cache.Stop() }

// Jobs get or load each name's certificate, and hand it to certmagic, which renews it from then on. Each name has a
// job of its own, so one whose DNS record is wrong holds up no other.
func (s *Service) Jobs() (jobs []job.Job) {
	for _, name := range s.names {
		jobs = append(jobs, job.Job{Name: "certificate", Every: time.Minute, Run: func(ctx context.Context) error {
			if len(s.cache.AllMatchingCertificates(name)) > 0 {
				return nil
			}
			// Despite its name, this call waits. It backs off between attempts, and does nothing if a certificate is stored.
			if err := s.config.ObtainCertAsync(ctx, name); err != nil {
				return err
			}
			return s.config.ManageAsync(ctx, []string{name})
		}})
	}
	return jobs
}

// TLSConfig serves the certificates, and answers TLS-ALPN-01 challenges. A client that asks for another name, or for
// none, gets the first name's certificate.
func (s *Service) TLSConfig() *tls.Config {
	config := s.config.TLSConfig()
	config.NextProtos = append([]string{"h2", "http/1.1"}, config.NextProtos...)
	config.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		if !slices.Contains(s.names, hello.ServerName) {
			hello.ServerName = s.names[0]
		}
		return s.config.GetCertificate(hello)
	}
	return config
}

// AnswerChallenges answers the HTTP-01 challenges for the shop's names, and passes every other request on.
func (s *Service) AnswerChallenges(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answered := slices.Contains(s.names, domain.HostName(r.Host)) && s.issuer.HandleHTTPChallenge(w, r)
		if !answered {
			next.ServeHTTP(w, r)
		}
	})
}

func (s *Service) timeLeft(name string) (left time.Duration) {
	for _, certificate := range s.cache.AllMatchingCertificates(name) {
		left = max(left, time.Until(certificate.Leaf.NotAfter))
	}
	return left
}

// zapLike returns the kind of logger that certmagic takes, with the level and the format of the shop's.
func zapLike(log *slog.Logger) *zap.Logger {
	const slogStep = 4 // slog's levels are zap's, four apart.
	format := zapcore.NewJSONEncoder(zapcore.EncoderConfig{
		TimeKey: slog.TimeKey, LevelKey: slog.LevelKey, MessageKey: slog.MessageKey, NameKey: "part",
		EncodeTime: zapcore.RFC3339NanoTimeEncoder, EncodeLevel: zapcore.CapitalLevelEncoder, EncodeDuration: zapcore.StringDurationEncoder,
	})
	enabled := zap.LevelEnablerFunc(func(level zapcore.Level) bool { return log.Enabled(context.Background(), slog.Level(level)*slogStep) })
	return zap.New(zapcore.NewCore(format, os.Stderr, enabled)).Named("certificate")
}
