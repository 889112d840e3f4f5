package promises

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

// question is a GET of a path by a named caller, or with no name by a guest.
type question struct{ Caller, Path string }

// exchange is a question with a release's answer.
type exchange struct {
	question
	Answer any
}

func (f *fixture) ask(q question) *testkit.Answer {
	client := f.Guest
	if q.Caller != "" {
		client = f.as(q.Caller)
	}
	if path, inAPI := strings.CutPrefix(q.Path, "/api/v1"); inAPI {
		return client.Get(path)
	}
	return client.Page(q.Path)
}

// valueOf gives an answer the form of JSON: a CSV file becomes a list of objects,
// and a picture its checksum.
func valueOf(t *testing.T, answer *testkit.Answer) any {
	t.Helper()
	switch kind := answer.Want(http.StatusOK).Header.Get("Content-Type"); {
	case strings.HasPrefix(kind, "image/"):
		return sum(answer.Body)
	case strings.HasPrefix(kind, "text/csv"):
		rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(answer.Body, []byte("\uFEFF")))).ReadAll()
		testkit.Must(t, err)
		var objects []any
		for _, row := range rows[1:] {
			object := JSON{}
			for i, name := range rows[0] {
				object[name] = row[i]
			}
			objects = append(objects, object)
		}
		return objects
	}
	object := testkit.Read[JSON](answer)
	// A waiting room signs a new pass for each answer, with an expiry that follows the clock.
	delete(object, "pass")
	delete(object, "expires_at")
	return object
}

// wantTheOldAnswers fails for each thing that the release said and the shop does not.
func (f *fixture) wantTheOldAnswers() {
	f.t.Helper()
	retired := retiredSince(f.t, f.release)
	for line := range bytes.Lines(contentOf(f.t, f.file(".answers.jsonl"))) {
		var old exchange
		testkit.Must(f.t, json.Unmarshal(line, &old))
		for _, difference := range unsaid("", old.Answer, valueOf(f.t, f.ask(old.question)), retired) {
			f.t.Errorf("GET %s as %q: %s", old.Path, old.Caller, difference)
		}
	}
}

// unsaid lists where a new answer departs from an old one. An object may gain
// fields, and may lose those that are retired.
func unsaid(at string, old, now any, retired []string) (differences []string) {
	switch old := old.(type) {
	case JSON:
		if now, ok := now.(JSON); ok {
			for _, name := range slices.Sorted(maps.Keys(old)) {
				if value, present := now[name]; present {
					differences = append(differences, unsaid(at+"."+name, old[name], value, retired)...)
				} else if !slices.Contains(retired, name) {
					differences = append(differences, at+"."+name+" is gone")
				}
			}
			return differences
		}
	case []any:
		if now, ok := now.([]any); ok && len(now) == len(old) {
			for i := range old {
				differences = append(differences, unsaid(fmt.Sprintf("%s[%d]", at, i), old[i], now[i], retired)...)
			}
			return differences
		}
	default:
		if old == now {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %v, and is %v", at, old, now)}
}

func TestTheComparisonAllowsOnlyNewAndRetiredFields(t *testing.T) {
	t.Parallel()
	old := JSON{"data": []any{JSON{"total": 5, "email": nil}}, "next": "a"}
	for _, c := range []struct {
		data any
		want []string
	}{
		{[]any{JSON{"total": 5, "email": nil, "new": true}}, nil},
		{[]any{JSON{"total": 6, "email": nil}}, []string{".data[0].total was 5, and is 6"}},
		{[]any{JSON{"total": 5}}, []string{".data[0].email is gone"}},
		{[]any{}, []string{".data was [map[email:<nil> total:5]], and is []"}},
		{[]any{nil}, []string{".data[0] was map[email:<nil> total:5], and is <nil>"}},
	} {
		testkit.Equal(t, fmt.Sprint(c.data), unsaid("", old, JSON{"data": c.data}, []string{"next"}), c.want)
	}
}
