package middleware

import (
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"seckill/domain"
	"seckill/service/account"
)

// Guard decides whether a request may reach its handler.
type Guard struct {
	accounts     *account.Service
	proxies      Proxies
	origins      *http.CrossOriginProtection
	staffTwoStep bool
	// httpsOnly says that the shop's public address is an https one.
	httpsOnly    bool
	log          *slog.Logger
	strangeProxy sync.Once
}

// NewGuard returns a guard that also trusts pages from the shop's public address.
func NewGuard(accounts *account.Service, proxies Proxies, shop domain.Shop, staffTwoStep bool, log *slog.Logger) (*Guard, error) {
	g := &Guard{
		accounts: accounts, proxies: proxies, origins: http.NewCrossOriginProtection(), staffTwoStep: staffTwoStep,
		httpsOnly: strings.HasPrefix(shop.PublicURL, "https:"), log: log,
	}
	return g, g.origins.AddTrustedOrigin(shop.PublicURL)
}

// Admit holds a request to a role, unless that is empty, and to a limit, unless
// that is nil. Signed-in callers are counted by account and never by address,
// since a campus or a mobile carrier shares one.
func (g *Guard) Admit(r *http.Request, role domain.Role, rate *Limit) (caller domain.Caller, err error) {
	if g.origins.Check(r) != nil {
		return caller, domain.Refuse(domain.Forbidden, "Another site's page may not send this request.")
	}
	if role == "" {
		if rate != nil {
			err = rate.Take(g.address(r))
		}
		return caller, err
	}

	if caller, err = g.accounts.Caller(Token(r)); err != nil {
		return caller, err
	}
	if !caller.Role.Includes(role) {
		return caller, domain.Refuse(domain.Forbidden, "This needs the role %s.", role)
	}
	if g.staffTwoStep && caller.OneStep && role != domain.Shopper {
		return caller, domain.Refuse(domain.Forbidden, "This shop's staff must turn on two-step sign-in, on their account page.")
	}
	if rate != nil {
		err = rate.Take(caller.UserID.String())
	}
	return caller, err
}

// Client tells where a request comes from.
func (g *Guard) Client(r *http.Request) account.Client {
	client := account.Client{Address: g.address(r), Agent: r.UserAgent()}
	if cookie, err := r.Cookie(deviceCookie); err == nil {
		client.Device = cookie.Value
	}
	return client
}
