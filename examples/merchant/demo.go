package main

import (
	"bufio"
	"crypto/rand"
	"fmt"
	"log"
	"net/http"
	"os/exec"
	"strings"
)

// startDemo starts a throwaway Seckill that trusts this shop, and picks its sale with a waiting room. Ctrl-C ends both.
func (s *shop) startDemo() {
	s.secret = rand.Text() + rand.Text()
	demo := exec.Command("go", "run", "seckill/cmd/seckill", "demo", "--log-level=warn", "--allowed-origins="+s.url,
		"--identity-issuer="+s.url, "--identity-secret="+s.secret, "--identity-sign-in-url="+s.url+"/sign-in", "--checkout-url="+s.url+"/checkout")
	output, err := demo.StdoutPipe()
	check(err)
	demo.Stderr = log.Writer()
	check(demo.Start())
	for lines := bufio.NewScanner(output); s.token == "" && lines.Scan(); {
		fmt.Println(lines.Text())
		if _, url, found := strings.Cut(lines.Text(), "open at "); found {
			s.seckill = url
		}
		_, s.token, _ = strings.Cut(lines.Text(), "Admin token     ")
	}
	var sales struct{ Data []struct{ ID string } }
	if s.call(http.MethodGet, "/api/v1/admin/sales?mode=queue", nil, &sales); len(sales.Data) == 0 {
		log.Fatal("the demo has not started")
	}
	s.sale = sales.Data[0].ID
}
