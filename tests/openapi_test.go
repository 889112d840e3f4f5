package tests

import (
	"bytes"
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
