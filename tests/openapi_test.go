package tests

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"seckill/api"
	"seckill/handler"
	"seckill/internal/testkit"
)

func TestTheOpenAPIFileListsExactlyTheRoutes(t *testing.T) {
	t.Parallel()
	described, served := spell(describedRoutes(t)), spell(handler.Routes())
	for _, route := range served {
		if strings.Contains(route, " /api/v1/") && !slices.Contains(described, route) {
			t.Errorf("%s is served and not described", route)
		}
	}
	for _, route := range described {
		if !slices.Contains(served, route) {
			t.Errorf("%s is described and not served", route)
		}
	}
}

func TestTheShopServesItsOpenAPIFile(t *testing.T) {
	t.Parallel()
	if !bytes.Equal(testkit.Embedded(t).Guest.Page("/openapi.yaml").Want(http.StatusOK).Body, api.Spec()) {
		t.Error("/openapi.yaml is not the embedded file")
	}
}

func describedRoutes(t *testing.T) (routes []handler.Route) {
	t.Helper()
	for path, item := range testkit.Spec(t).Paths.Map() {
		for method, operation := range item.Operations() {
			route := handler.Route{Method: method, Path: path}
			route.Access, _ = operation.Extensions["x-access"].(string)
			for _, parameter := range slices.Concat(item.Parameters, operation.Parameters) {
				if parameter.Value.In != "query" {
					continue
				}
				route.Query.Names = append(route.Query.Names, parameter.Value.Name)
				if parameter.Value.Schema.Value.Type.Is("boolean") {
					route.Query.Booleans = append(route.Query.Booleans, parameter.Value.Name)
				}
			}
			routes = append(routes, route)
		}
	}
	return routes
}

func spell(routes []handler.Route) (lines []string) {
	for _, r := range routes {
		lines = append(lines, fmt.Sprintf("%s %s for %s, with the query %v and the booleans %v", r.Method, r.Path, r.Access,
			slices.Sorted(slices.Values(r.Query.Names)), slices.Sorted(slices.Values(r.Query.Booleans))))
	}
	return lines
}
