package testkit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/gorillamux"

	"seckill/api"
)

var sharedRouter = sync.OnceValues(func() (routers.Router, error) {
	spec, err := loadSpec()
	if err != nil {
		return nil, err
	}
	// Clients must tolerate new fields, but ours must all be described.
	for _, schema := range spec.Components.Schemas {
		if extra := &schema.Value.AdditionalProperties; len(schema.Value.Properties) > 0 && extra.Has == nil && extra.Schema == nil {
			extra.Has = new(false)
		}
	}
	return gorillamux.NewRouter(spec)
})

// Spec returns the OpenAPI file, parsed and validated.
func Spec(t testing.TB) *openapi3.T {
	t.Helper()
	spec, err := loadSpec()
	Must(t, err)
	return spec
}

func loadSpec() (*openapi3.T, error) {
	spec, err := openapi3.NewLoader().LoadFromData(api.Spec())
	if err != nil {
		return nil, err
	}
	return spec, spec.Validate(context.Background())
}

// checkAgainstSpec holds an answer to the OpenAPI file, and the request too if
// the shop accepted it.
func checkAgainstSpec(a *Answer) error {
	router, err := sharedRouter()
	if err != nil {
		return err
	}
	if err := checkProblem(a); err != nil {
		return err
	}
	request := a.request.Clone(context.Background())
	request.Body = io.NopCloser(bytes.NewReader(a.sent))
	route, pathParams, err := router.FindRoute(request)
	if err != nil {
		if a.Status == http.StatusNotFound || a.Status == http.StatusMethodNotAllowed {
			return nil
		}
		return err
	}
	options := &openapi3filter.Options{
		IncludeResponseStatus: true,
		SkipSettingDefaults:   true,
		ExcludeRequestBody:    request.Header.Get("Content-Type") != "application/json",
		AuthenticationFunc:    openapi3filter.NoopAuthenticationFunc,
	}
	options.WithCustomSchemaErrorFunc(func(err *openapi3.SchemaError) string {
		return fmt.Sprintf("at %v: %s", err.JSONPointer(), err.Reason)
	})
	input := &openapi3filter.RequestValidationInput{Request: request, PathParams: pathParams, Route: route, Options: options}
	if a.Status < http.StatusBadRequest {
		if err := openapi3filter.ValidateRequest(request.Context(), input); err != nil {
			return err
		}
	}
	return openapi3filter.ValidateResponse(request.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input,
		Status:                 a.Status,
		Header:                 a.Header,
		Body:                   io.NopCloser(bytes.NewReader(a.Body)),
		Options:                options,
	})
}

// checkProblem holds a refusal to the rules that a schema cannot state.
func checkProblem(a *Answer) error {
	if a.Status < http.StatusBadRequest {
		return nil
	}
	if want := statusOf(a.Problem.Code); a.Status != want || a.Problem.Status != want {
		return fmt.Errorf("the code %q goes with status %d", a.Problem.Code, want)
	}
	mustWait := a.Status == http.StatusTooManyRequests || a.Status == http.StatusServiceUnavailable
	if mustWait && a.Header.Get("Retry-After") == "" {
		return errors.New("no Retry-After")
	}
	if a.Status == http.StatusTooManyRequests && !strings.HasSuffix(a.Header.Get("RateLimit"), ";r=0;t="+a.Header.Get("Retry-After")) {
		return errors.New("no RateLimit that agrees with Retry-After")
	}
	return nil
}

func statusOf(code string) int {
	switch code {
	case "invalid_request":
		return http.StatusBadRequest
	case "unauthenticated", "code_required":
		return http.StatusUnauthorized
	case "forbidden", "pass_required", "captcha_failed", "not_eligible":
		return http.StatusForbidden
	case "not_found":
		return http.StatusNotFound
	case "method_not_allowed":
		return http.StatusMethodNotAllowed
	case "cursor_expired":
		return http.StatusGone
	case "too_large":
		return http.StatusRequestEntityTooLarge
	case "idempotency_key_reused":
		return http.StatusUnprocessableEntity
	case "rate_limited":
		return http.StatusTooManyRequests
	case "internal":
		return http.StatusInternalServerError
	case "overloaded", "unavailable", "outcome_unknown":
		return http.StatusServiceUnavailable
	}
	return http.StatusConflict
}
