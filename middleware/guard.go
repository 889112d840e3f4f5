package middleware

import (
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"

	"seckill/domain"
	"seckill/service/account"
)

// Guard decides whether a request may reach its handler.
type Guard struct {
	accounts     *account.Service
	proxies      Proxies
	origins      *http.CrossOriginProtection
	allowed      Origins
	staffTwoStep bool
	// httpsOnly says that the shop's public address is an https one.
	httpsOnly            bool
	log                  *slog.Logger
	warnOfUntrustedProxy sync.Once
}

// NewGuard returns a guard that also trusts pages from the shop's public address.
func NewGuard(accounts *account.Service, proxies Proxies, allowed Origins, shop domain.Shop, staffTwoStep bool, log *slog.Logger) (*Guard, error) {
	g := &Guard{
		accounts:     accounts,
		proxies:      proxies,
		origins:      http.NewCrossOriginProtection(),
		allowed:      maps.Clone(allowed),
		staffTwoStep: staffTwoStep,
		httpsOnly:    strings.HasPrefix(shop.PublicURL, "https:"),
		log:          log,
	}
	own, _ := spellOrigin(shop.PublicURL)
	delete(g.allowed, own) // The shop's own pages keep their cookies, even if the operator has listed them.
	return g, g.origins.AddTrustedOrigin(shop.PublicURL)
}

// SameOrigin refuses a change that another site's page has sent. An allowed origin may send anything but an admin
// request, since Share has dropped its cookies.
func (g *Guard) SameOrigin(c *gin.Context) {
	var isRefused bool
	if g.IsFromAllowedOrigin(c.Request) {
		isRefused = strings.HasPrefix(c.Request.URL.Path, adminAPI)
	} else {
		isRefused = g.origins.Check(c.Request) != nil
	}
	if isRefused {
		Fail(c, domain.Refuse(domain.Forbidden, "cross_origin", "Another site's page may not send this request."))
	}
}

// Session lets in a signed-in caller who has at least a role, or else one of the others.
func (g *Guard) Session(role domain.Role, others ...domain.Role) gin.HandlerFunc {
	return func(c *gin.Context) {
		caller, err := g.accounts.Caller(Token(c.Request))
		if err != nil {
			Fail(c, err)
			return
		}
		c.Set(callerKey{}, caller)
		switch {
		case !caller.Role.Includes(role) && !slices.Contains(others, caller.Role):
			Fail(c, domain.Refuse(domain.Forbidden, "role_needed", "This needs the role {role}.", role))
		case g.staffTwoStep && caller.PasswordOnly && role != domain.Shopper:
			Fail(c, domain.Refuse(domain.Forbidden, "two_step_needed",
				"This shop's staff must turn on two-step sign-in, on their account page."))
		}
	}
}

// OptionalSession also lets guests in. A browser with an expired cookie counts as a guest, but a program with an
// expired bearer token is refused, so that it learns of it.
func (g *Guard) OptionalSession(c *gin.Context) {
	caller, err := g.accounts.Caller(Token(c.Request))
	switch {
	case err == nil:
		c.Set(callerKey{}, caller)
	case domain.CodeOf(err) != domain.Unauthenticated || c.GetHeader("Authorization") != "":
		Fail(c, err)
	}
}

type callerKey struct{}

// Caller returns who has sent a request, or the zero Caller if no session was read.
func Caller(c *gin.Context) domain.Caller {
	value, _ := c.Get(callerKey{})
	caller, _ := value.(domain.Caller)
	return caller
}

// Client tells where a request comes from.
func (g *Guard) Client(r *http.Request) account.Client {
	client := account.Client{Address: g.address(r), Agent: r.UserAgent()}
	if cookie, err := r.Cookie(deviceCookie); err == nil {
		client.Device = cookie.Value
	}
	return client
}
