// Command merchant is a shop with its own sign-in and checkout, which leaves the crowd and the stock to Seckill.
package main

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"html/template"
	"log"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/bojanz/currency"
	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

type object = map[string]any

type shop struct {
	url, seckill, sale, secret, token string
	users                             sync.Map // It gives the user of each session cookie.
}

var page = template.Must(template.New("").Parse(`<!doctype html><html lang="en"><title>Corner Store</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<style>body { font: 1rem/1.6 Georgia, serif; max-width: 60rem; margin: auto; padding: 0 1rem } input, button { font: inherit }</style>
<main><h1><a href="/">Corner Store</a></h1><p>{{.Text}}</p>
{{if .Button}}<form method="post">{{if .AsksName}}<label for="name">Your name</label> <input id="name" name="name" required> {{end}}<button>{{.Button}}</button></form>{{end}}
{{if .Sale}}<script type="module" src="{{.Seckill}}/embed.js"></script><seckill-sale sale="{{.Sale}}" token-url="/seckill-token"></seckill-sale>{{end}}</main>`))

func main() {
	s := &shop{secret: os.Getenv("SECKILL_IDENTITY_SECRET"), token: os.Getenv("CHECKOUT_TOKEN")}
	flag.StringVar(&s.url, "url", "http://localhost:8081", "where this shop listens")
	flag.StringVar(&s.seckill, "seckill", "", "the public URL of your Seckill; without it, a demo starts")
	flag.StringVar(&s.sale, "sale", "", "the id of the sale to show")
	flag.Parse()
	listener, err := net.Listen("tcp", strings.TrimPrefix(s.url, "http://"))
	check(err)
	if s.seckill == "" {
		s.startDemo()
	} else if s.sale == "" || s.secret == "" || s.token == "" {
		log.Fatal("-seckill needs -sale, and the variables SECKILL_IDENTITY_SECRET and CHECKOUT_TOKEN")
	}
	http.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { show(w, object{"Seckill": s.seckill, "Sale": s.sale}) })
	http.HandleFunc("/sign-in", s.signIn)
	http.HandleFunc("/seckill-token", s.giveToken)
	http.HandleFunc("/checkout", s.checkOut)
	fmt.Println("Corner Store is open at", s.url)
	check(http.Serve(listener, http.NewCrossOriginProtection().Handler(http.DefaultServeMux)))
}

// signIn stands in for your own, and believes any name.
func (s *shop) signIn(w http.ResponseWriter, r *http.Request) {
	user, back := s.user(r), r.FormValue("return_to")
	if name := r.PostFormValue("name"); name != "" {
		session := rand.Text()
		s.users.Store(session, name)
		http.SetCookie(w, &http.Cookie{Name: "session", Value: session, HttpOnly: true, SameSite: http.SameSiteLaxMode})
		user = name
	}
	switch {
	case user == "":
		show(w, object{"Text": "Any name will do.", "AsksName": true, "Button": "Sign in"})
	case strings.HasPrefix(back, s.seckill+"/"): // Only Seckill's own pages may be given a token.
		http.Redirect(w, r, strings.Split(back, "#")[0]+"#token="+s.vouchFor(user), http.StatusSeeOther)
	default:
		http.Redirect(w, r, "/", http.StatusSeeOther)
	}
}

func (s *shop) user(r *http.Request) (name string) {
	if cookie, err := r.Cookie("session"); err == nil {
		stored, _ := s.users.Load(cookie.Value)
		name, _ = stored.(string)
	}
	return name
}

func (s *shop) giveToken(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if s.user(r) == "" {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	_ = json.NewEncoder(w).Encode(object{"token": s.vouchFor(s.user(r))})
}

// vouchFor signs a token that Seckill trades, once, for a session of its own.
func (s *shop) vouchFor(user string) string {
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.HS256, Key: []byte(s.secret)}, nil)
	check(err)
	token, err := jwt.Signed(signer).Claims(object{
		"iss": s.url, "aud": s.seckill, "sub": user, "jti": rand.Text(), "exp": time.Now().Add(5 * time.Minute).Unix(),
	}).Serialize()
	check(err)
	return token
}

// checkOut takes the money for a unit that Seckill holds, and then asks for the unit.
func (s *shop) checkOut(w http.ResponseWriter, r *http.Request) {
	var keys jose.JSONWebKeySet
	var claims jwt.Claims
	var hold struct {
		OrderID  string `json:"order_id"`
		SKU      string `json:"sku"`
		Quantity int64  `json:"quantity"`
		Amount   int64  `json:"amount"`
		Currency string `json:"currency"`
	}
	s.call(http.MethodGet, "/.well-known/jwks.json", nil, &keys)
	token, err := jwt.ParseSigned(r.FormValue("hold"), []jose.SignatureAlgorithm{jose.ES256})
	if err != nil || token.Claims(keys, &claims, &hold) != nil || claims.Subject != "" && claims.Subject != s.user(r) ||
		claims.Validate(jwt.Expected{Issuer: s.seckill, AnyAudience: []string{s.url + "/checkout"}}) != nil {
		show(w, object{"Text": "This link has expired, or is not yours."})
		return
	}
	total, _ := currency.NewAmountFromInt64(hold.Amount, hold.Currency)
	if r.Method != http.MethodPost {
		show(w, object{"Text": fmt.Sprintf("%d × %s, for %s", hold.Quantity, hold.SKU, total), "Button": "Pay"})
		return
	}
	charge := "charge-" + hold.OrderID // Authorize the card here, once for each order.
	switch s.call(http.MethodPost, "/api/v1/admin/orders/"+hold.OrderID+"/confirm", object{"reference": charge}, nil) {
	case http.StatusOK: // Capture the charge, and ship.
		show(w, object{"Text": "Order " + hold.OrderID + " is confirmed. Thank you!"})
	case http.StatusConflict: // The hold is lost, or another charge has paid for it. Void this one.
		show(w, object{"Text": "The unit has gone, so we have not charged you."})
	default: // The order may be paid or not, and asking again is safe.
		show(w, object{"Text": "We could not confirm your order yet.", "Button": "Try again"})
	}
}

// call sends a request to Seckill, and returns its status, or 0 if no answer came.
func (s *shop) call(method, path string, body, answer any) int {
	content, _ := json.Marshal(body)
	request, _ := http.NewRequest(method, s.seckill+path, bytes.NewReader(content))
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := (&http.Client{Timeout: 30 * time.Second}).Do(request)
	if err != nil {
		log.Print(err)
		return 0
	}
	defer response.Body.Close()
	if json.NewDecoder(response.Body).Decode(&answer) != nil || response.StatusCode >= http.StatusBadRequest {
		log.Println(method, path, response.Status, answer)
	}
	return response.StatusCode
}

func show(w http.ResponseWriter, content object) { _ = page.Execute(w, content) }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
