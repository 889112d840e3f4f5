package tests

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/netip"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

const composeSecrets = "MYSQL_PASSWORD=m\nREDIS_PASSWORD=r\nSECKILL_SECRET_KEY=" + localserver.SecretKey + "\n"

// composed is the Compose file with its variables filled in.
type composed struct {
	Services map[string]struct {
		Environment map[string]string
		Networks    map[string]any
		Ports       []struct {
			HostIP string `json:"host_ip"`
		}
	}
	Networks map[string]struct {
		Internal bool
		IPAM     struct {
			Config []struct{ Subnet netip.Prefix }
		}
	}
}

// compose has Compose read the file beside an .env, which needs no Docker.
func compose(t *testing.T, dotEnv string) (project composed, err error) {
	t.Helper()
	dir := t.TempDir()
	putFile(t, dir, "docker-compose.yml", string(contentOf(t, "../docker-compose.yml")))
	putFile(t, dir, ".env", dotEnv)
	output, err := localserver.Binary(testkit.Need(t, "docker-compose")).Run(t.Context(), nil, "--project-directory", dir, "config", "--format", "json")
	if err != nil {
		return project, err
	}
	return project, json.Unmarshal([]byte(output), &project)
}

func TestComposeTrustsItsGatewayOnlyOnLoopback(t *testing.T) {
	t.Parallel()
	for dotEnv, want := range map[string]bool{
		"": true, "LOOPBACK_PORT=9000": true, "PUBLISH_ON=": true, "LOOPBACK_SUBNET=10.9.0.0/24": true, "SECKILL_TRUSTED_PROXIES=10.0.0.5": true,
		"SECKILL_TRUSTED_PROXIES=none": false, "PUBLISH_ON=0.0.0.0:8080": false, "PUBLISH_ON=80": false,
	} {
		project, err := compose(t, composeSecrets+dotEnv)
		testkit.Must(t, err)
		proxies, _, _ := strings.Cut(project.Services["app"].Environment["SECKILL_TRUSTED_PROXIES"], "none")
		trusted, nginx := map[bool]bool{}, project.Services["nginx"]
		for name := range nginx.Networks {
			for _, config := range project.Networks[name].IPAM.Config {
				trusted[project.Networks[name].Internal] = slices.Contains(strings.Split(proxies, ","), config.Subnet.String())
			}
		}
		testkit.Equal(t, "nginx is trusted with "+dotEnv, trusted[true], true)
		testkit.Equal(t, "the gateway is trusted with "+dotEnv, trusted[false], want)
		if want {
			testkit.Equal(t, "the published address with "+dotEnv, nginx.Ports[0].HostIP, "127.0.0.1")
		}
	}
}

func TestComposePassesOnEverySettingAndNeedsTheKey(t *testing.T) {
	t.Parallel()
	example := string(contentOf(t, "../.env.example"))
	if _, err := compose(t, example+"MYSQL_PASSWORD=m\nREDIS_PASSWORD=r\n"); err == nil || !strings.Contains(err.Error(), "SECKILL_SECRET_KEY") {
		t.Errorf("without the key: got %v", err)
	}
	help, err := testkit.Binary(t).Run(t.Context(), nil, "--help")
	testkit.Must(t, err)
	settings := regexp.MustCompile(`\(\$(SECKILL_\w+)\)`).FindAllStringSubmatch(help, -1)
	wantText(t, help, "($SECKILL_METRICS_LISTEN)")
	// A value from the shell reaches a container only if the file names it.
	for _, setting := range settings {
		wantText(t, string(contentOf(t, "../docker-compose.yml")), "    "+setting[1]+":")
	}

	everything := regexp.MustCompile(`(?m)^#([A-Z_]+=)`).ReplaceAllString(example, "$1") + composeSecrets
	for dotEnv, refusal := range map[string]string{everything: "", composeSecrets + "SECKILL_CURENCY=EUR": "did you mean SECKILL_CURRENCY"} {
		project, err := compose(t, dotEnv)
		testkit.Must(t, err)
		for _, service := range []string{"app", "worker"} {
			_, err := testkit.Binary(t).Run(t.Context(), project.Services[service].Environment, "version")
			if (err != nil) != (refusal != "") || err != nil && !strings.Contains(err.Error(), refusal) {
				t.Errorf("the %s's variables: got %v, want %q", service, err, refusal)
			}
		}
	}
}

func TestComposesPrometheusLoadsTheRules(t *testing.T) {
	t.Parallel()
	output, err := exec.Command(testkit.Need(t, "promtool"), "check", "config", "../deploy/prometheus.yml").CombinedOutput()
	testkit.Must(t, err)
	wantText(t, string(output), "rules found")
}

// The containers' commands run here, each against a local database.
func TestTheComposeRecipesBackUpAndRestore(t *testing.T) {
	t.Parallel()
	const docker = `docker() { case $2 in exec) shift 4; "$@";; run) shift 4; "$SHOP" "$@";; esac; }; `
	shop, other, file := testkit.MySQL(t), testkit.MySQL(t, testkit.NoAudit()), filepath.Join(t.TempDir(), "shop.sql")
	order := shop.Shopper().Buy(shop.NewSale(Plan{}), nil).Order()
	testkit.Must(t, other.Instances[0].Stop())
	run := func(on *testkit.Shop, heading string) error {
		database, err := url.Parse(on.Env["SECKILL_DATABASE_URL"])
		testkit.Must(t, err)
		clients, env := t.TempDir(), maps.Clone(on.Env)
		for _, client := range []string{"mysql", "mysqldump"} {
			script := fmt.Sprintf("#!/bin/sh\nexec %q --no-defaults --host=%s --port=%s \"$@\"\n", testkit.Need(t, client), database.Hostname(), database.Port())
			putFile(t, clients, client, script)
			testkit.Must(t, os.Chmod(filepath.Join(clients, client), 0o700))
		}
		env["PATH"], env["FILE"], env["SHOP"] = clients+string(os.PathListSeparator)+os.Getenv("PATH"), file, string(testkit.Binary(t))
		env["MYSQL_USER"], env["MYSQL_DATABASE"] = database.User.Username(), database.Path[1:]
		env["MYSQL_PASSWORD"], _ = database.User.Password()
		recipe := regexp.MustCompile("(?s)\n" + heading + "\n.*?```sh\n(.*?)```").FindSubmatch(contentOf(t, "../docs/compose.md"))[1]
		_, err = localserver.Binary(testkit.Need(t, "sh")).Run(t.Context(), env, "-c", docker+string(recipe))
		return err
	}

	testkit.Must(t, run(shop, "## Back up"))
	wantPrivate(t, file)
	if err := run(other, "## Restore"); err == nil || !strings.Contains(err.Error(), "already exists") {
		t.Errorf("a load over a shop: got %v", err)
	}

	fresh, err := url.Parse(other.Env["SECKILL_DATABASE_URL"])
	testkit.Must(t, err)
	fresh.Path += "_restored"
	other.Exec("CREATE DATABASE " + fresh.Path[1:])
	other.Env["SECKILL_DATABASE_URL"] = fresh.String()
	testkit.Must(t, run(other, "## Restore"))
	wantText(t, other.Run("export", "orders"), order.ID)
	other.Run("reopen")
}
