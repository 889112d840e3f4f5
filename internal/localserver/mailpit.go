package localserver

import (
	"errors"
	"net"
	"os"
	"path/filepath"
)

// Mailpit is a private Mailpit, which takes mail only after STARTTLS and a sign-in.
type Mailpit struct {
	*Process
	// SMTPAddr is its host and port for mail, and URL that of its API.
	SMTPAddr, URL string
}

// StartMailpit starts a server that keeps its files in a folder. The account is user:password.
func StartMailpit(dir, certFile, keyFile, account string) (*Mailpit, error) {
	program, err := FindProgram("mailpit")
	if err != nil {
		return nil, err
	}
	smtpAddr, _, smtpErr := FreeAddr()
	apiAddr, _, apiErr := FreeAddr()
	accounts := filepath.Join(dir, "accounts")
	if err := errors.Join(smtpErr, apiErr, os.WriteFile(accounts, []byte(account+"\n"), 0o600)); err != nil {
		return nil, err
	}
	process, err := Start(Spec{
		Path: program,
		Args: []string{
			"--listen", apiAddr, "--smtp", smtpAddr, "--database", filepath.Join(dir, "mailpit.db"), "--disable-version-check", "--smtp-disable-rdns",
			"--smtp-tls-cert", certFile, "--smtp-tls-key", keyFile, "--smtp-require-starttls", "--smtp-auth-file", accounts,
		},
		Ready: func(string) error { return errors.Join(listensOn(smtpAddr), listensOn(apiAddr)) },
	})
	return &Mailpit{process, smtpAddr, "http://" + apiAddr}, err
}

func listensOn(addr string) error {
	conn, err := net.Dial("tcp", addr)
	if err != nil {
		return err
	}
	return conn.Close()
}
