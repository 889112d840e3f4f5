package tests

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"seckill/handler"
	"seckill/internal/testkit"
)

func TestEveryRouteAdmitsOnlyWhomItSays(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	ranks := []string{"anyone", "shopper", "read_only", "manager", "owner"}
	routes := describedRoutes(t)
	parameter := regexp.MustCompile(`\{\w+\}`)
	for rank, role := range ranks {
		// Each request gets a caller of its own, because one route signs out.
		callers, refusal := slices.Repeat([]*testkit.Client{shop.Guest}, len(routes)), "unauthenticated"
		if rank > 0 {
			callers, refusal = shop.Shoppers(len(routes)), "forbidden"
			shop.Exec("UPDATE users SET role = ?", role)
		}
		for i, route := range routes {
			path := parameter.ReplaceAllString(strings.TrimPrefix(route.Path, "/api/v1"), "7")
			answer := callers[i].Do(route.Method, path, nil)
			if refused := answer.Outcome() == refusal; refused != (rank < slices.Index(ranks, route.Access)) {
				t.Errorf("as %s, on a route for %s: %s", role, route.Access, answer)
			}
		}
	}
}

func TestAdminRoutesAreForStaffAndTheirWritesForManagers(t *testing.T) {
	t.Parallel()
	for _, route := range handler.Routes() {
		path, isAdmin := strings.CutPrefix(route.Path, "/api/v1/admin/")
		allowed := []string{"read_only", "manager", "owner"}
		switch area, _, _ := strings.Cut(path, "/"); {
		case !isAdmin:
			allowed = []string{"anyone", "shopper"}
		case slices.Contains([]string{"staff", "invitations", "tokens", "actions", "shop"}, area):
			allowed = allowed[2:]
		case route.Method != http.MethodGet:
			allowed = allowed[1:]
		}
		if !slices.Contains(allowed, route.Access) {
			t.Errorf("%v: want its access among %v", route, allowed)
		}
	}
}

func TestNoShopperReachesAnothersData(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		owner, other := shop.SignUp(ada), shop.SignUp(bob)
		order := owner.Buy(shop.NewSale(Plan{}), nil).Order()
		owner.Checkout(order, JSON{"name": "Ada Lovelace"}).Want(http.StatusOK)
		// The mail job adds to an account's unsent mails in its own time.
		ownersData := func() JSON {
			data := testkit.Read[JSON](owner.Get("/account/export"))
			delete(data, "unsent_mails")
			return data
		}
		session, before := sessionsOf(owner)[0].ID, ownersData()
		ids := map[string]string{"/orders/": order.ID, "/account/sessions/": session}
		bodies := map[string]JSON{"/checkout": testkit.AddressRequest(nil), "/payments": {"method": "bank_transfer"}}

		for _, route := range handler.Routes() {
			path := strings.TrimPrefix(route.Path, "/api/v1")
			collection, rest, _ := strings.Cut(path, "{id}")
			switch id, isPersonal := ids[collection]; {
			case route.Access != "shopper" || collection == "/sales/":
			case isPersonal:
				other.Do(route.Method, collection+id+rest, bodies[rest]).Refused("not_found")
			case strings.Contains(path, "{"):
				t.Errorf("%v takes an id that this test does not try as another shopper", route)
			case route.Method == http.MethodGet:
				answer := other.Get(path).Want(http.StatusOK).WantHeader("Cache-Control", "no-store")
				wantNone(t, path, string(answer.Body), ada, "Lovelace", order.ID, order.UserID, session)
			}
		}
		testkit.Equal(t, "the owner's data", ownersData(), before)
	}, testkit.WithBank())
}
