package main

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kong"
	"github.com/xhit/go-str2duration/v2"
)

const (
	prefix = "SECKILL_"
	// nearMiss is the most edits by which a name counts as a misspelling of a setting.
	nearMiss = 2
)

// environment holds what tidyEnvironment has found: untrimmed values, and names that are not settings.
type environment struct {
	// untrimmed holds the values that had spaces or line ends around them.
	untrimmed map[string]string
	unknown   []string
}

// tidyEnvironment trims the settings' variables, drops the empty ones, and refuses a
// misspelt name, which would otherwise leave its setting at the default. The demo
// keeps only the address to listen on, since the rest may be a real shop's.
func tidyEnvironment(parser *kong.Kong, isDemo bool) (env environment, err error) {
	var known []string
	_ = kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok {
			for _, name := range flag.Envs {
				if strings.HasPrefix(name, prefix) {
					known = append(known, name)
				}
			}
		}
		return next(nil)
	})
	env.untrimmed = map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		trimmed := strings.TrimSpace(value)
		switch {
		case !slices.Contains(known, name):
			if !isDemo {
				err = errors.Join(err, env.checkUnknown(name, known))
			}
		case trimmed == "" || isDemo && name != prefix+"LISTEN":
			err = errors.Join(err, os.Unsetenv(name))
		case trimmed != value:
			env.untrimmed[name] = value
			err = errors.Join(err, os.Setenv(name, trimmed))
		}
	}
	return env, err
}

// checkUnknown refuses a name that is close to a setting's, and records any other that has the prefix.
func (e *environment) checkUnknown(name string, known []string) error {
	plain := strings.ToUpper(strings.TrimSpace(name))
	distance := func(other string) int { return levenshtein.ComputeDistance(plain, other) }
	if nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) }); distance(nearest) <= nearMiss {
		return fmt.Errorf("%q is not a setting: did you mean %s?", name, nearest)
	}
	if strings.HasPrefix(plain, prefix) {
		e.unknown = append(e.unknown, name)
	}
	return nil
}

// durations lets a setting be in days or weeks too, such as 90d.
func durations() kong.Option {
	return kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
		var text string
		if err := ctx.Scan.PopValueInto("duration", &text); err != nil {
			return err
		}
		duration, err := str2duration.ParseDuration(text)
		if err != nil {
			return fmt.Errorf("%q must be a time with its unit, such as 30s, 72h or 90d", text)
		}
		target.SetInt(int64(duration))
		return nil
	}))
}
