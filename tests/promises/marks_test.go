package promises

import (
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestRelease1sTestsAreMarkedAndCanBeCleaned(t *testing.T) {
	t.Parallel()
	eachFixture(t, func(t *testing.T, f *fixture) {
		if f.version() >= 16 {
			return // This release stored the marks itself.
		}
		f.Exec("UPDATE payments SET session = 'cs_test_a1' WHERE dispute = 'open'")
		f.Exec("UPDATE users SET kind = 'test' WHERE email = ?", emailOf("cancelled"))
		f.Serve(testkit.Binary(t), "--no-jobs")
		f.Admin = f.as("admin")

		for name, want := range map[string]string{
			"disputed":  "payment.started payment.received order.paid payment.disputed",
			"cancelled": "order.held order.cancelled",
			"card":      "",
			"shipped":   "",
		} {
			var marked []string
			for _, event := range f.Events(f.order(name)) {
				if event.Test && event.Type != "order.extended" {
					marked = append(marked, event.Type)
				}
			}
			testkit.Equal(t, "the marked events of "+name, strings.Join(marked, " "), want)
			testkit.Equal(t, "the mark of "+name, testkit.Read[struct{ Test bool }](f.Admin.Get(f.order(name).AdminPath())).Test, want != "")
		}
		f.Run("loadtest", "clean")
		f.Admin.Get(f.order("cancelled").AdminPath()).Refused("not_found")
		f.Run("audit")
	})
}
