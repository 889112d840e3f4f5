package tests

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

// certificates are the PEM files of a new authority, and of a certificate from
// it that serves loopback and also identifies a client.
type certificates struct{ ca, cert, key string }

func newCertificates(t *testing.T) certificates {
	t.Helper()
	dir := t.TempDir()
	write := func(name, kind string, der []byte, err error) string {
		testkit.Must(t, err)
		path := filepath.Join(dir, name)
		testkit.Must(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	prepare := func() (*x509.Certificate, *ecdsa.PrivateKey) {
		key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		testkit.Must(t, err)
		return &x509.Certificate{Subject: pkix.Name{CommonName: rand.Text()}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour)}, key
	}
	authority, authorityKey := prepare()
	authority.IsCA, authority.BasicConstraintsValid, authority.KeyUsage = true, true, x509.KeyUsageCertSign
	leaf, leafKey := prepare()
	leaf.IPAddresses = []net.IP{net.IPv4(127, 0, 0, 1)}

	var files certificates
	der, err := x509.CreateCertificate(rand.Reader, authority, authority, authorityKey.Public(), authorityKey)
	files.ca = write("ca.pem", "CERTIFICATE", der, err)
	der, err = x509.CreateCertificate(rand.Reader, leaf, authority, leafKey.Public(), authorityKey)
	files.cert = write("cert.pem", "CERTIFICATE", der, err)
	der, err = x509.MarshalPKCS8PrivateKey(leafKey)
	files.key = write("key.pem", "PRIVATE KEY", der, err)
	return files
}

func (c certificates) query() string {
	return "ca_file=" + c.ca + "&cert_file=" + c.cert + "&key_file=" + c.key
}

// redisArgs open a port that takes only TLS with a client certificate.
func (c certificates) redisArgs(t *testing.T) (addr string, args []string) {
	addr, port, err := localserver.FreeAddr()
	testkit.Must(t, err)
	return addr, []string{"--tls-port", port, "--tls-ca-cert-file", c.ca, "--tls-cert-file", c.cert, "--tls-key-file", c.key}
}

func TestTheShopSellsOverVerifiedTLSAlone(t *testing.T) {
	t.Parallel()
	files, strangers := newCertificates(t), newCertificates(t)
	addr, args := files.redisArgs(t)
	node := startNode(t, args...)
	redisURL := "rediss://:" + nodePassword + "@" + addr + "/0?" + files.query()

	server, err := localserver.StartMySQLWith("--ssl-ca="+files.ca, "--ssl-cert="+files.cert, "--ssl-key="+files.key)
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, server.Close()) })
	database, err := server.NewDatabase()
	testkit.Must(t, err)
	_, err = database.DB.Exec("ALTER USER 'seckill'@'127.0.0.1' IDENTIFIED BY 'hush-mysql' REQUIRE X509")
	testkit.Must(t, err)
	testkit.Must(t, database.DB.Close())
	plainURL := "mysql://seckill:hush-mysql@" + server.Addr + "/" + database.Name
	databaseURL := plainURL + "?tls=true&" + files.query()

	for setting, url := range map[string]string{"SECKILL_REDIS_URL": redisURL, "SECKILL_DATABASE_URL": databaseURL} {
		wantRefusedAddress(t, setting, strings.Replace(url, files.ca, strangers.ca, 1), "unknown authority")
		wantRefusedAddress(t, setting, url+"&server_name=other.example", "other.example")
		wantRefusedAddress(t, setting, strings.Replace(url, files.ca, files.key, 1), "no PEM certificate")
	}
	wantRefusedAddress(t, "SECKILL_REDIS_URL", strings.Replace(redisURL, "rediss", "redis", 1), "rediss")
	wantRefusedAddress(t, "SECKILL_DATABASE_URL", plainURL+"?"+files.query(), "tls=true")
	wantRefusedAddress(t, "SECKILL_DATABASE_URL", plainURL, "Access denied")

	// The two settings take the place of the embedded stores.
	shop := testkit.Embedded(t, testkit.Setting("SECKILL_DATABASE_URL", databaseURL), testkit.Setting("SECKILL_REDIS_URL", redisURL), testkit.Setting("SECKILL_SECRET_KEY", secretKey))
	shop.SignUp(ada).Buy(shop.NewSale(Plan{}), nil).Want(http.StatusCreated)
	testkit.Eventually(t, "the shop counts in Redis", func() bool {
		shop.Guest.Post("/sessions", testkit.Credentials(rand.Text()+"@example.com"))
		return strings.Contains(node.do("KEYS", "*"), ":count:")
	})
}

func TestSentinelsAndClustersSpeakTLS(t *testing.T) {
	t.Parallel()
	files, strangers := newCertificates(t), newCertificates(t)
	clusterAddr, args := files.redisArgs(t)
	node := startClusterNode(t, append(args, "--tls-cluster", "yes")...)
	node.do("CLUSTER", "ADDSLOTSRANGE", 0, clusterSlots-1)

	masterAddr, args := files.redisArgs(t)
	startNode(t, args...)
	sentinelAddr, args := files.redisArgs(t)
	lines := []string{"tls-replication yes", "sentinel monitor shop " + strings.Replace(masterAddr, ":", " ", 1) + " 1", "sentinel auth-pass shop " + nodePassword}
	for pair := range slices.Chunk(args, 2) {
		lines = append(lines, strings.TrimPrefix(pair[0], "--")+" "+pair[1])
	}
	sentinel, err := localserver.StartSentinel(lines...)
	testkit.Must(t, err)
	adoptNode(t, sentinel, "")

	for _, url := range []string{
		"rediss+sentinel://:" + nodePassword + "@" + sentinelAddr + "?master_name=shop&" + files.query(),
		"rediss+cluster://:" + nodePassword + "@" + clusterAddr + "?" + files.query(),
	} {
		openPair(t, url).awaitSharing(t)
		wantRefusedAddress(t, "SECKILL_REDIS_URL", strings.Replace(url, files.ca, strangers.ca, 1), "unknown authority")
	}
}
