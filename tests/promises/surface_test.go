package promises

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

// within joins a place and a name in it into a further place.
const within = " > "

var (
	commandPattern = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*(?: [a-z][a-z-]*)*)`)
	flagPattern    = regexp.MustCompile(`(?m)^  (?:-\w,|   ) (--[a-z0-9-]+)`)
	settingPattern = regexp.MustCompile(`\$(SECKILL_\w+)`)
	metricPattern  = regexp.MustCompile(`(?m)^# TYPE (seckill_\w+)`)
)

// surface holds the names that other programs rely on, by their place. For example,
// "route > GET /api/v1/orders > 200 > data > status" holds the statuses of an order.
type surface map[string][]string

func (s surface) add(place string, names ...string) { s[place] = append(s[place], names...) }

// String gives one line to each place, as "place: name, name".
func (s surface) String() string {
	var text strings.Builder
	for _, place := range slices.Sorted(maps.Keys(s)) {
		if names := slices.Compact(slices.Sorted(slices.Values(s[place]))); len(names) > 0 {
			fmt.Fprintf(&text, "%s: %s\n", place, strings.Join(names, ", "))
		}
	}
	return text.String()
}

func parseSurface(text string) surface {
	s := surface{}
	for line := range strings.Lines(text) {
		place, names, _ := strings.Cut(strings.TrimSpace(line), ": ")
		s.add(place, strings.Split(names, ", ")...)
	}
	return s
}

// surfaceOf asks a binary what it offers, by its help, its OpenAPI file and its metrics.
func surfaceOf(t *testing.T, binary localserver.Binary) surface {
	t.Helper()
	s := surface{}
	_, commands, _ := strings.Cut(run(t, binary, nil, "--help"), "\nCommands:\n")
	for _, command := range matches(commandPattern, commands) {
		help := run(t, binary, nil, append(strings.Fields(command), "--help")...)
		s.add("command", "seckill "+command)
		s.add("command"+within+"seckill "+command, matches(flagPattern, help)...)
		s.add("setting", matches(settingPattern, help)...)
	}

	shop := testkit.UnstartedEmbedded(t, testkit.WithMetrics())
	shop.Serve(binary)
	for _, path := range []string{"/healthz", "/readyz", "/openapi.yaml"} {
		if shop.Guest.Page(path).Status == http.StatusOK {
			s.add("route", "GET "+path)
		}
	}
	spec, err := openapi3.NewLoader().LoadFromData(shop.Guest.Page("/openapi.yaml").Body)
	testkit.Must(t, err)
	s.addSpec(spec)

	// Some metrics appear only with their first count.
	shop.Admin = shop.Guest.As(run(t, binary, shop.Env, "admin", "token"))
	shopper, sale := shop.SignUp(emailOf("first")), shop.NewSale(testkit.Plan{Rules: JSON{"captcha": true}})
	shopper.Buy(sale, JSON{"pass": shopper.Pass(sale)}).Want(http.StatusCreated)
	s.add("metric", matches(metricPattern, shop.Metrics(0))...)
	return s
}

func matches(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func (s surface) addSpec(spec *openapi3.T) {
	for _, scheme := range spec.Components.SecuritySchemes {
		if scheme.Value.In != "" {
			s.add(scheme.Value.In, scheme.Value.Name)
		}
	}
	for path, item := range spec.Paths.Map() {
		for method, operation := range item.Operations() {
			s.add("route", method+" "+path)
			s.addOperation("route"+within+method+" "+path, item, operation)
		}
	}
}

func (s surface) addOperation(place string, item *openapi3.PathItem, operation *openapi3.Operation) {
	for _, ref := range slices.Concat(item.Parameters, operation.Parameters) {
		if parameter := ref.Value; parameter.In != openapi3.ParameterInPath {
			s.addField(place+within+parameter.In, parameter.Name, parameter.Schema)
		}
	}
	if operation.RequestBody != nil {
		s.addContent(place+within+"request", operation.RequestBody.Value.Content)
	}
	for status, response := range operation.Responses.Map() {
		// All routes share one form of refusal, which is listed once.
		answer := "refusal"
		if status != "default" {
			answer = place + within + status
			s.add(place, status)
		}
		s.add(answer+within+"header", slices.Collect(maps.Keys(response.Value.Headers))...)
		s.addContent(answer, response.Value.Content)
	}
	for _, callback := range operation.Callbacks {
		for _, called := range callback.Value.Map() {
			s.addOperation(place+within+"callback", called, called.Post)
		}
	}
}

func (s surface) addContent(place string, content openapi3.Content) {
	for _, media := range content {
		s.addSchema(place, media.Schema)
	}
}

func (s surface) addField(place, name string, schema *openapi3.SchemaRef) {
	s.add(place, name)
	s.addSchema(place+within+name, schema)
}

// addSchema follows references, so the names of the file's components do not count.
func (s surface) addSchema(place string, ref *openapi3.SchemaRef) {
	if ref == nil {
		return
	}
	schema := ref.Value
	for _, value := range schema.Enum {
		s.add(place, fmt.Sprint(value))
	}
	for name, field := range schema.Properties {
		s.addField(place, name, field)
	}
	for _, part := range slices.Concat(schema.AllOf, schema.AnyOf, schema.OneOf, openapi3.SchemaRefs{schema.Items, schema.AdditionalProperties.Schema}) {
		s.addSchema(place, part)
	}
}
