package tests

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"seckill/internal/testkit"
)

func TestWithoutAServerMailWaitsForAsLongAsItIsTrue(t *testing.T) {
	t.Parallel()
	testkit.Each(t, func(t *testing.T, shop *testkit.Shop) {
		const gone, crowd = "gone@example.com", 150 // This is more than a sending shop queues at once.
		awaitAttention(t, shop.Admin)
		shopper, sale := shop.SignUp(ada), shop.NewSale(Plan{})
		shop.SignUp(gone).Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)
		shop.Guest.Post("/password-resets", JSON{"email": ada}).Want(http.StatusNoContent)
		withdrawn := shop.Admin.Post("/admin/invitations", JSON{"email": bob, "role": "owner"}).User()
		shop.Admin.Delete("/admin/invitations/" + withdrawn.ID).Want(http.StatusNoContent)
		order := shopper.Buy(sale, nil).Order()
		awaitMails(t, shop, "subject LIKE 'Reserved%'", 1)
		shopper.Cancel(order).Want(http.StatusOK)
		awaitMails(t, shop, "subject LIKE '%cancelled%'", 1)

		awaitAttention(t, shop.Admin, "no_mail_server 1")
		wantText(t, string(shop.Admin.Get("/admin/attention").Body), `"waiting":3`)
		wantText(t, shop.Run("audit"), "exception: no mail server is set, so 3 mails wait")
		wantText(t, shop.Metrics(0), "seckill_mails_without_server 3", `seckill_job_oldest_seconds{name="send mail"} 0`+"\n")
		crowdBehindTheCursor(shop, order, crowd)
		awaitMails(t, shop, "subject LIKE '%cancelled%'", 1+crowd)
		shop.Exec("DELETE FROM mails WHERE subject LIKE '%cancelled%'")
		testkit.Equal(t, "mails that were tried", shop.Number("SELECT COUNT(*) FROM mails WHERE attempts > 0 OR status <> 'pending'"), 0)
		testkit.Equal(t, "files", mailFiles(t, shop), nil)
		shop.Restart() // The clean-up runs at once.
		awaitMails(t, shop, "id > 0", 2)

		box := testkit.NewMailbox(t)
		shop.Restart(box.Option())
		confirmEmail(shop.Guest, box.Link(ada, confirmSubject)).Want(http.StatusNoContent)
		resetPassword(shop.Guest, box.Link(ada, resetSubject), newPassword).Want(http.StatusNoContent)
		awaitAttention(t, shop.Admin)
		wantNone(t, "the audit", shop.Run("audit"), "exception")
	}, testkit.WithMetrics(), testkit.NoAudit())
}

func TestAMailWhoseLinkWasVoidedIsNotSent(t *testing.T) {
	t.Parallel()
	box := testkit.NewMailbox(t)
	box.Down.Store(true)
	shop := testkit.Embedded(t, box.Option())
	shop.Unconfirmed(ada).Post("/account/password", JSON{"password": testkit.Password, "new_password": newPassword}).Want(http.StatusNoContent)
	// An attempt that began before the change could still send the link, so the server stays down until the mail is dropped.
	awaitMails(t, shop, "link_id <> 0", 0)
	box.Down.Store(false)
	awaitMails(t, shop, "id > 0", 0)
	testkit.Equal(t, "mails", box.All(), []testkit.Mail{box.Await(ada, "was changed")})
}

// mailFiles returns the recipient and subject of each mail in the data folder, and checks that it is private.
func mailFiles(t *testing.T, shop *testkit.Shop) (found []string) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(shop.Env["SECKILL_DATA_DIR"], "mail", "*.eml"))
	testkit.Must(t, err)
	for _, file := range files {
		info, statErr := os.Stat(file)
		raw, _ := os.ReadFile(file)
		if mail, err := testkit.ParseMail(raw); err == nil && statErr == nil {
			testkit.Equal(t, "the mode of "+file, info.Mode().Perm(), 0o600)
			found = append(found, mail.To+" "+strings.Fields(mail.Subject)[0])
		}
	}
	slices.Sort(found)
	return found
}

func TestMailFilesGoWithTheirLinkOrTheirAccount(t *testing.T) {
	t.Parallel()
	shop := testkit.Embedded(t, testkit.MailToFiles())
	leaver, stayer := shop.SignUp(ada), shop.SignUp(bob)
	leaver.Cancel(leaver.Buy(shop.NewSale(Plan{}), nil).Order()).Want(http.StatusOK)
	stayer.Post("/account/password", JSON{"password": testkit.Password, "new_password": newPassword}).Want(http.StatusNoContent)
	shop.Guest.Post("/password-resets", JSON{"email": bob}).Want(http.StatusNoContent)
	testkit.Eventually(t, "both have files", func() bool {
		files := mailFiles(t, shop)
		return slices.Contains(files, ada+" Order") && slices.Contains(files, bob+" Reset")
	})
	awaitAttention(t, shop.Admin)

	// A file's name ends in the time at which its link expires.
	folder := filepath.Join(shop.Env["SECKILL_DATA_DIR"], "mail")
	links, err := filepath.Glob(filepath.Join(folder, "*-"+stayer.Account().ID+"-[1-9]*.eml"))
	testkit.Must(t, err)
	for _, file := range links {
		testkit.Must(t, os.Rename(file, file[:strings.LastIndex(file, "-")]+"-1.eml"))
	}
	own := filepath.Join(folder, "1-2-3.eml.txt")
	testkit.Must(t, os.WriteFile(own, nil, 0o600))
	leaver.Post("/account/deletion", testkit.Proof("")).Want(http.StatusNoContent)

	testkit.Eventually(t, "only the notice is left", func() bool { return slices.Equal(mailFiles(t, shop), []string{bob + " Your"}) })
	contentOf(t, own)
}

func TestTheDemoSignsUpAtOnceAndWritesFiles(t *testing.T) {
	t.Parallel()
	shop := testkit.Demo(t)
	shop.Guest.Post("/accounts", testkit.Credentials(ada)).Want(http.StatusCreated)
	testkit.Eventually(t, "the mail is a file", func() bool { return slices.Equal(mailFiles(t, shop), []string{ada + " Confirm"}) })
}
