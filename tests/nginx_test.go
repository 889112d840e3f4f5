package tests

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"seckill/deploy"
	"seckill/internal/localserver"
	"seckill/internal/testkit"
)

func TestPagesLoadWholeWithTheAppStopped(t *testing.T) {
	t.Parallel()
	shop, dir := testkit.Embedded(t), t.TempDir()
	sale := shop.NewSale(Plan{})
	picture := addPicture(t, shop, sale)
	shop.Run("export", "site", dir, "--public-url", shop.URL)
	_, visitor := shop.Nginx(deploy.Nginx(), dir)
	named := regexp.MustCompile(`/(assets|pictures)/[^"]+`).FindAllString(siteFile(t, dir, sale.ID+".html"), -1)
	wantText(t, strings.Join(named, " "), "/assets/", picture)
	fromApp := map[string]*testkit.Answer{}
	for _, path := range append(named, "/", sale.Path()) {
		fromApp[path] = shop.Guest.Page(path).Want(http.StatusOK)
	}

	testkit.Must(t, shop.Instances[0].Stop())

	for path, want := range fromApp {
		got := visitor.Page(path).Want(http.StatusOK)
		testkit.Equal(t, path, string(got.Body), string(want.Body))
		testkit.Equal(t, "request ids of "+path, len(got.Header[requestID]), 1)
		for name, values := range want.Header {
			if name != "Date" && name != "Etag" && name != requestID {
				testkit.Equal(t, name+" of "+path, got.Header[name], values)
			}
		}
	}
	packed := visitor.With("Accept-Encoding", "gzip").Page(sale.Path()).WantHeader("Content-Encoding", "gzip")
	testkit.Equal(t, "the compressed page", string(packed.Body), siteFile(t, dir, sale.ID+".html.gz"))
	visitor.Page("/api/v1/time").Want(http.StatusBadGateway)
}

func TestNginxLeavesWhatTheFolderLacksToTheApp(t *testing.T) {
	t.Parallel()
	shop, dir := testkit.Embedded(t), t.TempDir()
	shop.Run("export", "site", dir)
	nginx, visitor := shop.Nginx(deploy.Nginx(), dir)
	sale := shop.NewSale(Plan{})

	for _, path := range []string{sale.Path(), addPicture(t, shop, sale), "/sign-in", "/sales/999", "/index.html"} {
		got, want := visitor.Page(path), shop.Guest.Page(path)
		testkit.Equal(t, path, got.Outcome()+string(got.Body), want.Outcome()+string(want.Body))
		testkit.Equal(t, "the policy of "+path, got.Header["Content-Security-Policy"], want.Header["Content-Security-Policy"])
	}
	visitor.With("Origin", nginx.URL).Post("/accounts", testkit.Credentials(ada)).Want(http.StatusCreated)
	visitor.As(shop.Admin.Token).With("Content-Type", "image/png").Post(sale.Product.Path()+"/pictures", make([]byte, 2<<20)).Invalid("PNG")
}

func TestNginxSpreadsOverInstancesAndOutlivesOne(t *testing.T) {
	t.Parallel()
	shop := testkit.MySQL(t, testkit.Instances(2))
	sale := shop.NewSale(Plan{})
	_, visitor := shop.Nginx(deploy.Nginx(), t.TempDir())
	// Without a set public address, each instance names its own in a page.
	for _, instance := range shop.Instances {
		awaitText(t, visitor, "/", instance.URL)
	}

	shop.Instances[0].Kill()
	for range 4 {
		visitor.Get("/time").Want(http.StatusOK)
	}
	for _, shopper := range shop.Shoppers(4) {
		visitor.As(shopper.Token).Buy(sale, nil).Want(http.StatusCreated)
	}
}

func TestNginxNeverSendsAPostTwice(t *testing.T) {
	t.Parallel()
	var received atomic.Int64
	dying := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		received.Add(1)
		panic(http.ErrAbortHandler)
	}))
	defer dying.Close()
	addr := dying.Listener.Addr().String()
	nginx, err := localserver.StartNginx(deploy.Nginx(), t.TempDir(), addr, addr)
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, nginx.Close()) })

	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, nginx.URL+"/api/v1/sales/1/orders", nil)
	testkit.Must(t, err)
	response, err := http.DefaultClient.Do(request)
	testkit.Must(t, err)
	defer response.Body.Close()

	testkit.Equal(t, "status", response.StatusCode, http.StatusBadGateway)
	testkit.Equal(t, "times received", received.Load(), 1)
}

func TestStreamsPassThroughNginxAtOnce(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{Stock: []int{7}})
	nginx, _ := shop.Nginx(deploy.Nginx(), t.TempDir())
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	address := nginx.URL + "/api/v1" + sale.Path() + "/events"

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	testkit.Must(t, err)
	request.Header.Set("Accept", "text/event-stream")
	response, err := http.DefaultClient.Do(request)
	testkit.Must(t, err)
	defer response.Body.Close()
	lines := bufio.NewReader(response.Body)
	socket, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {nginx.URL}}}) //nolint:bodyclose // Dial owns the body.
	testkit.Must(t, err)
	defer func() { _ = socket.CloseNow() }()
	bothShow := func(text string) {
		for line := ""; !strings.Contains(line, text); {
			line, err = lines.ReadString('\n')
			testkit.Must(t, err)
		}
		for message := []byte{}; !strings.Contains(string(message), text); {
			_, message, err = socket.Read(ctx)
			testkit.Must(t, err)
		}
	}

	bothShow(`"stock":7`)
	shop.Shopper().Buy(sale, nil).Want(http.StatusCreated)
	bothShow(`"stock":6`)
}

func TestNginxStoresNoUpload(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t)
	sale := shop.NewSale(Plan{})
	nginx, visitor := shop.Nginx(deploy.Nginx(), t.TempDir())
	visitor.Post("/accounts", JSON{"email": strings.Repeat("x", 20<<10)}).Refused("too_large")
	visitor.As(shop.Admin.Token).Patch(sale.Product.Path(), `{"title":"Samovar"`+strings.Repeat(" ", 900<<10)+`}`).Want(http.StatusOK)

	// The refusal comes while the body is still on its way.
	for path, status := range map[string]int{"/api/v1/admin/imports": http.StatusUnauthorized, "/api/v1/sessions": http.StatusRequestEntityTooLarge} {
		conn, err := net.Dial("tcp", strings.TrimPrefix(nginx.URL, "http://"))
		testkit.Must(t, err)
		testkit.Must(t, conn.SetDeadline(time.Now().Add(20*time.Second)))
		_, err = fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: shop\r\nContent-Length: 60000000\r\n\r\nTitle,Price\n", path)
		testkit.Must(t, err)
		answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
		testkit.Must(t, err)
		testkit.Equal(t, path, answer.StatusCode, status)
		testkit.Must(t, errors.Join(answer.Body.Close(), conn.Close()))
	}
}
