package tests

import (
	"bytes"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"seckill/api"
	"seckill/handler"
	"seckill/internal/testkit"
)

func TestTheOpenAPIFileListsExactlyTheRoutes(t *testing.T) {
	t.Parallel()
	described := describedRoutes(t)
	for _, route := range handler.Routes() {
		if strings.HasPrefix(route.Path, "/api/v1/") && !slices.Contains(described, route) {
			t.Errorf("%v is served and not described", route)
		}
	}
	for _, route := range described {
		if !slices.Contains(handler.Routes(), route) {
			t.Errorf("%v is described and not served", route)
		}
	}
}

func TestTheShopServesItsOpenAPIFile(t *testing.T) {
	t.Parallel()
	if !bytes.Equal(testkit.Embedded(t).Guest.Page("/openapi.yaml").Want(http.StatusOK).Body, api.Spec()) {
		t.Error("/openapi.yaml is not the embedded file")
	}
}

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

func describedRoutes(t *testing.T) []handler.Route {
	t.Helper()
	var routes []handler.Route
	for path, item := range testkit.Spec(t).Paths.Map() {
		for method, operation := range item.Operations() {
			access, _ := operation.Extensions["x-access"].(string)
			routes = append(routes, handler.Route{Method: method, Path: path, Access: access})
		}
	}
	return routes
}
