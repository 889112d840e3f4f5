package tests

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"seckill/internal/testkit"
)

func TestTheDownloadHasEveryTraceAndErasingMovesNobody(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		drawn, open, room := drawSale(shop, 1), drawSale(shop, 1), queueSale(shop, 30*time.Minute)
		people := []*testkit.Client{shop.SignUp(ada), shop.SignUp(bob)}
		shop.Edit(room, JSON{"starts_at": time.Now()})
		joinInTurn(people, room)
		enterAll(people, open)
		enterAll(people, drawn)
		proof := drawNow(t, shop, drawn).Body
		noted := people[0].Buy(shop.NewSale(Plan{}), nil).Order()
		shop.Admin.Post(noted.AdminPath()+"/notes", JSON{"text": ada + " phoned."}).Want(http.StatusNoContent)
		for _, order := range ordersOf(people[0]) {
			shop.Admin.Post(order.AdminPath()+"/cancel", JSON{"reason": "As " + ada + " asked."}).Want(http.StatusOK)
		}
		coded := shop.NewSale(Plan{})
		shop.Edit(coded, JSON{"code_required": true})
		code := shop.MakeCodes(coded, JSON{"count": 1, "single_use": true})[0].Code
		people[0].Redeem(coded, code).Pass()
		shop.Admin.Post("/admin/invitations", JSON{"email": ada, "role": "manager"}).Want(http.StatusCreated)

		export := testkit.Read[struct {
			Entries []JSON
			Codes   []struct{ Code string } `json:"access_codes"`
			Notes   []struct{ Text string }
		}](people[0].Get("/account/export"))
		testkit.Equal(t, "the first note", export.Notes[0].Text, ada+" phoned.")
		testkit.Equal(t, "the entries", len(export.Entries), 3)
		testkit.Equal(t, "the code", export.Codes[0].Code, code)

		people[0].Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)

		wantNone(t, "the database", databaseText(t, shop), ada)
		shop.Restart()
		testkit.Equal(t, "the proof", string(awaitProof(t, shop, drawn).Body), string(proof))
		testkit.Equal(t, "the place behind", placesOn(0, people[1:], room), []int{2})
		testkit.Equal(t, "the open draw's entries", len(testkit.Read[drawProof](drawNow(t, shop, open)).ranked(t)), 1)
		testkit.Equal(t, "the codes that work or name her", shop.Number("SELECT COUNT(*) FROM access_codes"), 0)
	})
}

func TestOrderMailFollowsTheEmailAndErasingReachesTheFile(t *testing.T) {
	t.Parallel()
	const moved = "lovelace@example.com"
	box := testkit.NewMailbox(t)
	shop := testkit.Embedded(t, box.Option(), testkit.WithBank())
	shopper := shop.SignUp(ada)
	order := shopper.Buy(shop.NewSale(Plan{}), nil).Order()
	shopper.Checkout(order, JSON{"email": ada, "line1": "\u200b"}).Invalid("line1")
	shopper.PayByBank(order, JSON{"email": ada, "line1": "2 Analytical Way", "phone": "\u202a5550100\u202c"})

	confirmEmail(shop.Guest, changeEmail(shopper, box, moved)).Want(http.StatusNoContent)
	wantText(t, string(shopper.Get("/account/address").Body), moved, `"5550100"`)
	shop.Admin.Post(order.AdminPath()+"/ship", JSON{"tracking_number": "1"}).Want(http.StatusOK)
	box.Await(moved, "has shipped")

	stored := func() (text string) {
		files, err := filepath.Glob(filepath.Join(shop.Env["SECKILL_DATA_DIR"], "seckill.db*"))
		testkit.Must(t, err)
		for _, file := range files {
			content, err := os.ReadFile(file)
			testkit.Must(t, err)
			text += strings.ToLower(string(content))
		}
		return text
	}
	testkit.Equal(t, "the street is stored", strings.Contains(stored(), "analytical"), true)
	shopper.Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)
	// A job's slow read can keep the write-ahead log from being emptied. The next erasure then empties it.
	others := 0
	testkit.Eventually(t, "no detail is stored", func() bool {
		text := stored()
		if !slices.ContainsFunc([]string{"analytical", "5550100", ada, moved}, func(detail string) bool { return strings.Contains(text, detail) }) {
			return true
		}
		others++
		shop.SignUp(fmt.Sprintf("other%d@example.com", others)).Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)
		return false
	})
}

func TestTheLogKeepsWhoActedAndNamesNoErasedShopper(t *testing.T) {
	t.Parallel()
	eachWithMail(t, func(t *testing.T, shop *testkit.Shop, box *testkit.Mailbox) {
		manager, shopper := shop.Hire(box, bob, "manager"), shop.SignUp(ada)
		managerID, path := manager.Account().ID, "/admin/shoppers/"+shopper.Account().ID+"/unblock"
		type entry struct{ Actor, Path, Subject string }
		log := func(query string) []entry { return testkit.ReadAll[entry](shop.Admin, "/admin/actions?"+query) }
		manager.Post(path, nil).Want(http.StatusOK)
		testkit.Equal(t, "the log", log("about=shoppers"), []entry{{bob, "/api/v1" + path, ada}})
		manager.Post(path, nil).Want(http.StatusOK)
		shop.Admin.Patch("/admin/shop", JSON{"name": "Écharpes"}).Want(http.StatusOK)
		for search, want := range map[string]int{strings.ToUpper(ada): 2, bob + "+unblock": 2, ada + "+invitations": 0, "%C3%A9charpe": 1, "%25": 0} {
			testkit.Equal(t, "entries with "+search, len(log("limit=1&q="+search)), want)
		}

		erased := "Deleted account " + shopper.Account().ID
		shopper.Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)
		manager.Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)

		testkit.Equal(t, "entries with the erased email", len(log("q="+ada)), 0)
		const gone = bob + " (deleted account)"
		testkit.Equal(t, "the log afterwards", log("user_id="+managerID),
			[]entry{{gone, "/api/v1/account/deletion", ""}, {gone, "/api/v1" + path, erased}, {gone, "/api/v1" + path, erased}, {gone, "/api/v1/invitations/accept", ""}})
	})
}

func TestEmailsThatLookAlikeAreOneAccountUnlessBothWereStored(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		signIn := func(email, password string) string {
			return shop.Guest.Holding(shop.Guest.Post("/sessions", JSON{"email": email, "password": password})).Account().ID
		}
		ann, bo := shop.SignUp("ann@müller.example").Account().ID, shop.SignUp("bo@example.com\u200b").Account().ID
		shop.Guest.SignUp(testkit.Credentials("Ann@xn--mller-kva.example")).Refused("email_taken")
		shop.Guest.SignUp(testkit.Credentials("ann@gmailcom")).Invalid("email")
		testkit.Equal(t, "without the mark", signIn("bo@example.com", testkit.Password), bo)

		// These spellings are stored as release 1 took them, and as the migration notes them.
		twin := shop.Guest.Holding(shop.Guest.SignUp(JSON{"email": ada, "password": newPassword})).Account().ID
		shop.Exec("UPDATE users SET email = 'ann@xn--mller-kva.example' WHERE id = ?", twin)
		shop.Exec("UPDATE users SET email = ? WHERE id = ?", "b\u200bo@example.com", bo)
		shop.Exec("INSERT INTO old_emails SELECT id, '' FROM users WHERE email IS NOT NULL")
		shop.Restart()
		for _, typed := range []string{"ann@müller.example", "ann@xn--mller-kva.example"} {
			testkit.Equal(t, "the accounts of "+typed, []string{signIn(typed, testkit.Password), signIn(typed, newPassword)}, []string{ann, twin})
		}
		testkit.Equal(t, "without the stored mark", signIn("bo@example.com", testkit.Password), bo)
		shop.Guest.SignUp(testkit.Credentials("bo@example.com")).Refused("email_taken")
	})
}
