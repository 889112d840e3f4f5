package testkit

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
)

// Every other test leans on this check, so it must be able to fail.
func TestAnswersAreHeldToTheSpec(t *testing.T) {
	t.Parallel()
	const (
		plain   = "application/json"
		problem = "application/problem+json"
		clock   = `{"now":"2030-01-01T00:00:00Z"}`
	)
	for name, c := range map[string]struct {
		path, mediaType string
		status          int
		body            string
		matches         bool
	}{
		"a right answer":      {"/time", plain, 200, clock, true},
		"a right refusal":     {"/sales/1", problem, 404, `{"type":"","title":"","status":404,"code":"not_found","reason":"busy","detail":"No.","request_id":"1"}`, true},
		"a missing field":     {"/time", plain, 200, `{}`, false},
		"an unknown field":    {"/time", plain, 200, `{"now":"2030-01-01T00:00:00Z","secret":1}`, false},
		"a wrong type":        {"/time", plain, 200, `{"now":1}`, false},
		"an unknown status":   {"/time", plain, 201, clock, false},
		"an unknown route":    {"/nowhere", plain, 200, clock, false},
		"a missing header":    {"/time", plain, 200, clock, false},
		"a mismatched code":   {"/sales/1", problem, 404, `{"type":"","title":"","status":404,"code":"ended","reason":"busy","detail":"No.","request_id":"1"}`, false},
		"a 429 with no delay": {"/sales/1", problem, 429, `{"type":"","title":"","status":429,"code":"rate_limited","reason":"busy","detail":"No.","request_id":"1"}`, false},
	} {
		answer := &Answer{
			request: httptest.NewRequest(http.MethodGet, apiPrefix+c.path, nil),
			Status:  c.status, Header: http.Header{"Content-Type": {c.mediaType}, "X-Request-Id": {"1"}}, Body: []byte(c.body),
		}
		if name != "a missing header" {
			answer.Header.Set("Cache-Control", "no-store")
		}
		Must(t, json.Unmarshal(answer.Body, &answer.Problem))
		if err := checkAgainstSpec(answer); (err == nil) != c.matches {
			t.Errorf("%s: the check gave %v", name, err)
		}
	}
}
