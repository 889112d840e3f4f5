package promises

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

var backticksPattern = regexp.MustCompile("`([^`\n]+)`")

func TestNoReleasedNameIsGoneWithoutAnUpgradeStep(t *testing.T) {
	t.Parallel()
	today := surfaceOf(t, testkit.Binary(t))
	eachRelease(t, func(t *testing.T, r release) {
		released := parseSurface(string(contentOf(t, r.path("surface.txt"))))
		for name, places := range broken(released, today, retiredSince(t, r)) {
			t.Errorf("`%s` is gone, and no upgrade step in CHANGELOG.md names it. It was in:\n%s", name, strings.Join(places, "\n"))
		}
	})
}

// broken returns the names that are gone and not retired, each with its places.
// What was within such a name, as a field is within a route, goes with it.
func broken(released, today surface, retired []string) map[string][]string {
	places := map[string][]string{}
	var gone []string
	// Sorting puts each place before those within it.
	for _, place := range slices.Sorted(maps.Keys(released)) {
		if slices.ContainsFunc(gone, func(outer string) bool { return strings.HasPrefix(place+within, outer+within) }) {
			continue
		}
		for _, name := range released[place] {
			if slices.Contains(today[place], name) {
				continue
			}
			gone = append(gone, place+within+name)
			if !slices.Contains(retired, name) {
				places[name] = append(places[name], place)
			}
		}
	}
	return places
}

func retiredSince(t *testing.T, r release) []string {
	t.Helper()
	return retiredIn(string(contentOf(t, "../../CHANGELOG.md")), r)
}

// retiredIn lists what stands in backticks in the upgrade steps that came after a release.
func retiredIn(changelog string, r release) (names []string) {
	later, _, _ := strings.Cut(changelog, "\n## Release "+strings.TrimPrefix(string(r), "release")+"\n")
	for _, section := range strings.Split(later, "\n### Upgrade steps\n")[1:] {
		steps := regexp.MustCompile("\n###? ").Split(section, 2)[0]
		names = append(names, matches(backticksPattern, steps)...)
	}
	return names
}

func TestOnlyAnUpgradeStepExcusesAMissingName(t *testing.T) {
	t.Parallel()
	const (
		released = "route: GET /a\nroute > GET /a > 200: status\nroute > GET /a > 200 > status: held, paid\nsetting: SECKILL_A\n"
		steps    = "\n## Unreleased\n\n### Upgrade steps\n\n"
	)
	for _, c := range []struct {
		name, old, now, changelog string
		want                      []string
	}{
		{"a new value", "held", "held, new", "", nil},
		{"a lost value", "held, ", "", "", []string{"held"}},
		{"a renamed field", "status", "state", "", []string{"status"}},
		{"another method", "GET", "POST", "", []string{"GET /a"}},
		{"a renamed setting", "SECKILL_A", "SECKILL_B", "", []string{"SECKILL_A"}},
		{"a step for a setting", "SECKILL_A", "SECKILL_B", steps + "Rename `SECKILL_A`.", nil},
		{"a step for a route covers its fields", "GET", "POST", steps + "Replace `GET /a`.", nil},
		{"a step under a subheading", "status", "state", steps + "#### The API\n\nRename `status`.", nil},
		{"no backticks", "status", "state", steps + "Rename status.", []string{"status"}},
		{"part of a longer name", "status", "state", steps + "Rename `last_status`.", []string{"status"}},
		{"not a step", "status", "state", steps + "None.\n\n### Added\n\nA filter by `status`.", []string{"status"}},
		{"an older step", "status", "state", "\n## Release 1\n\n### Upgrade steps\n\nRename `status`.", []string{"status"}},
	} {
		today := parseSurface(strings.ReplaceAll(released, c.old, c.now))
		got := broken(parseSurface(released), today, retiredIn(c.changelog, "release1"))
		testkit.Equal(t, c.name, slices.Sorted(maps.Keys(got)), c.want)
	}
}
