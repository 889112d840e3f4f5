package domain

import (
	"fmt"
	"net/mail"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"
)

// maxEmailBytes is the longest address that SMTP carries.
const maxEmailBytes = 254

// hostNames maps a domain as a resolver does (UTS 46).
var hostNames = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))

// splitEmail cuts an address after its last @.
func splitEmail(email string) (mailbox, host string) {
	at := strings.LastIndex(email, "@") + 1
	return email[:at], email[at:]
}

func lowerEmail(typed string) string {
	return strings.ToLower(strings.TrimSpace(norm.NFKC.String(typed)))
}

// FoldEmail returns the one spelling under which an address is stored and compared: in lower case, without
// invisible characters, and with its domain in Unicode.
func FoldEmail(typed string) string {
	mailbox, host := splitEmail(lowerEmail(Plain(typed)))
	if readable, err := hostNames.ToUnicode(host); err == nil && mailbox != "" {
		host = strings.TrimSuffix(readable, ".")
	}
	return mailbox + host
}

// ASCIIEmail writes an address's domain in Punycode, which every mail server takes.
func ASCIIEmail(email string) (string, error) {
	mailbox, host := splitEmail(email)
	if !strings.ContainsFunc(host, func(r rune) bool { return r > unicode.MaxASCII }) {
		return email, nil
	}
	host, err := hostNames.ToASCII(host)
	return mailbox + host, err
}

// EmailSpellings lists the forms in which an address may be stored, the nearest to what was typed first.
func EmailSpellings(typed string) []string {
	spellings := []string{lowerEmail(typed), FoldEmail(typed)}
	if ascii, err := ASCIIEmail(spellings[1]); err == nil {
		spellings = append(spellings, ascii)
	}
	return slices.Compact(spellings)
}

// KnownEmail is FoldEmail for an address that names an account, and refuses what no account can have.
func KnownEmail(field, typed string) (string, error) {
	email := FoldEmail(typed)
	if err := CheckLine(field, &email, 1, maxEmailBytes); err != nil {
		return "", err
	}
	if parsed, err := mail.ParseAddress(email); err != nil || parsed.Address != email || len(email) > maxEmailBytes {
		return "", notAnEmail(field)
	}
	return email, nil
}

// NormalEmail is KnownEmail for a new address, whose domain must be one that mail can reach.
func NormalEmail(field, typed string) (string, error) {
	email, err := KnownEmail(field, typed)
	if err != nil {
		return "", err
	}
	mailbox, host := splitEmail(email)
	host, err = hostNames.ToASCII(host)
	if err != nil || !strings.Contains(host, ".") || len(mailbox+host) > maxEmailBytes {
		return "", notAnEmail(field)
	}
	return email, nil
}

func notAnEmail(field string) error {
	return Invalid(field, "not_an_email", "must be an address such as name@example.com")
}

// MaskEmail leaves enough of an address for its owner to know it.
func MaskEmail(email string) string {
	mailbox, host := splitEmail(email)
	return fmt.Sprintf("%.1s…@%s", mailbox, host)
}
