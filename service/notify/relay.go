package notify

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	gomail "github.com/wneessen/go-mail"

	"seckill/domain"
)

const (
	dialTimeout = 10 * time.Second
	// maxIdle is short of the time after which a firewall forgets a silent connection.
	maxIdle = 30 * time.Second
	// A server that is down is tried again soon. One that refuses the shop, as for a
	// wrong password, is tried seldom, since it may lock the account.
	longestOutagePause  = time.Minute
	longestRefusalPause = 10 * time.Minute
)

// relay is a pool of persistent connections to an SMTP server. When the server refuses a new connection, all
// senders share one back-off, and meanwhile keep using the connections that are open.
type relay struct {
	client *gomail.Client
	// dialing lets one sender connect at a time, so that a wrong password is tried once and not by all.
	dialing sync.Mutex

	mu   sync.Mutex
	idle []*connection
	open int
	// failures counts the new connections that have failed in a row, and outage is the last one's error.
	failures int
	outage   error
	retryAt  time.Time
}

// NewRelay reads smtp://user:password@host:587, or smtps:// for TLS from the
// first byte. Plain SMTP must offer STARTTLS, unless the address ends in ?tls=off.
// A server on this machine needs none, unless the address ends in ?tls=on.
func NewRelay(address string) (Transport, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "smtp" && u.Scheme != "smtps" || u.Hostname() == "" ||
		!slices.Contains([]string{"", "tls=off", "tls=on"}, u.RawQuery) {
		// The parser's own message would repeat the password.
		return nil, errors.New("must look like smtp://user:password@host:587 or smtps://user:password@host:465, or be file: alone")
	}
	options := []gomail.Option{gomail.WithTimeout(dialTimeout), gomail.WithPort(gomail.DefaultPortTLS)}
	auth := gomail.SMTPAuthAutoDiscover
	switch ip, _ := netip.ParseAddr(u.Hostname()); {
	case u.Scheme == "smtps":
		options = append(options, gomail.WithSSL(), gomail.WithPort(gomail.DefaultPortSSL))
	case u.RawQuery == "tls=on":
	case u.RawQuery == "tls=off" || ip.IsLoopback() || u.Hostname() == "localhost":
		options = append(options, gomail.WithTLSPolicy(gomail.NoTLS))
		auth = gomail.SMTPAuthPlainNoEnc
	}
	if port, err := strconv.Atoi(u.Port()); err == nil {
		options = append(options, gomail.WithPort(port))
	}
	if password, set := u.User.Password(); set {
		options = append(options, gomail.WithSMTPAuth(auth), gomail.WithUsername(u.User.Username()), gomail.WithPassword(password))
	}
	client, err := gomail.NewClient(u.Hostname(), options...)
	return &relay{client: client}, err
}

func (r *relay) capacity() (int, error) {
	r.closeIdle(maxIdle)
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case time.Now().After(r.retryAt):
		return senders, nil
	case r.open == 0:
		return 0, r.outage
	}
	return r.open, nil
}

// send does not count a failure of the server against the mail's attempts, so no outage, however long, parks a
// mail.
func (r *relay) send(ctx context.Context, _ *domain.Mail, message *gomail.Msg) error {
	for {
		conn, err := r.connect(ctx)
		if err != nil {
			return &domain.Failure{Cause: err, IsUntried: true}
		}
		isNew := conn.usedAt.IsZero()
		deadline, _ := ctx.Deadline()
		err = conn.send(message, deadline)
		r.release(conn)
		failure, isServerError := errors.AsType[serverError](err)
		if isNew {
			r.recordConnect(failure.error)
		}
		if !isServerError {
			return err
		}
		// Nothing was sent. An old connection may just have been closed, so another is tried.
	}
}

func (r *relay) connect(ctx context.Context) (*connection, error) {
	if conn, err := r.takeIdle(ctx); conn != nil || err != nil {
		return conn, err
	}
	r.dialing.Lock()
	defer r.dialing.Unlock()
	if conn, err := r.takeIdle(ctx); conn != nil || err != nil {
		return conn, err
	}
	client, err := r.client.DialToSMTPClientWithContext(ctx)
	if err != nil {
		r.recordConnect(err)
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.open++
	return &connection{Client: client}, nil
}

// takeIdle returns the connection that was used last. With neither one nor an error, the caller may dial.
func (r *relay) takeIdle(ctx context.Context) (*connection, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch last := len(r.idle) - 1; {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case last >= 0:
		conn := r.idle[last]
		r.idle = r.idle[:last]
		return conn, nil
	case time.Now().Before(r.retryAt):
		return nil, r.outage
	}
	return nil, nil
}

func (r *relay) release(conn *connection) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !conn.HasConnection() {
		r.open--
		return
	}
	conn.usedAt = time.Now()
	r.idle = append(r.idle, conn)
}

// recordConnect records whether the server accepted a new connection. Failures within one back-off count as one.
func (r *relay) recordConnect(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Now().Before(r.retryAt) {
		return
	}
	if err == nil {
		r.failures = 0
		return
	}
	longest := longestOutagePause
	if isRefusal(err) {
		longest = longestRefusalPause
	}
	r.failures++
	r.outage = fmt.Errorf("reaching the mail server: %w", err)
	r.retryAt = time.Now().Add(domain.Backoff(r.failures, longest))
}

// closeIdle ends the connections that have been idle for some time.
func (r *relay) closeIdle(idleFor time.Duration) {
	r.mu.Lock()
	n := 0
	for n < len(r.idle) && time.Since(r.idle[n].usedAt) >= idleFor {
		n++
	}
	stale := slices.Clone(r.idle[:n])
	r.idle = r.idle[n:]
	r.open -= n
	r.mu.Unlock()
	for _, conn := range stale {
		conn.quit()
	}
}

func (r *relay) close() { r.closeIdle(0) }
