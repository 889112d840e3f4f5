package domain

import (
	"slices"
	"strings"
)

// Mailbox returns a key that is the same for all the addresses that are known to reach one mailbox. It is for limits
// only: mail goes to the address that was typed. Only the rules that a provider is known to follow are applied, and
// only to its own domains, since elsewhere a dot, a hyphen or a plus may tell two people apart.
func Mailbox(email string) string {
	email = FoldEmail(email)
	name, host := splitEmail(email)
	name = strings.TrimSuffix(name, "@")
	untagged, _, _ := strings.Cut(name, "+")
	if owner, found := strings.CutSuffix(host, ".fastmail.com"); found && !strings.Contains(owner, ".") {
		return owner + "@fastmail.com"
	}

	switch host {
	case "gmail.com", "googlemail.com":
		name, host = strings.ReplaceAll(untagged, ".", ""), "gmail.com"
	case "proton.me", "protonmail.com", "protonmail.ch", "pm.me":
		name, host = strings.NewReplacer(".", "", "-", "", "_", "").Replace(untagged), "proton.me"
	case "yandex.ru", "ya.ru", "yandex.com", "yandex.by", "yandex.kz", "yandex.ua":
		name, host = untagged, "yandex.ru"
	case "fastmail.com", "fastmail.fm":
		name = untagged
	default:
		name = foldByCountry(name, untagged, host)
	}
	if name == "" {
		return email
	}
	return name + "@" + host
}

// foldByCountry applies the rules of the providers that have a domain in each of many countries. One name at two of
// those domains is two people.
func foldByCountry(name, untagged, host string) string {
	provider, country, _ := strings.Cut(host, ".")
	if !slices.Contains(strings.Fields(providersCountries[provider]), country) {
		return name
	}
	if provider != "yahoo" && provider != "ymail" {
		return untagged
	}
	// Yahoo's aliases are base-keyword. The base alone is not their owner's address, so the key keeps the hyphen.
	if base, _, isAlias := strings.Cut(name, "-"); isAlias {
		return base + "-"
	}
	return name
}

// providersCountries has the endings of the main domains of Microsoft and Yahoo.
var providersCountries = map[string]string{
	"outlook": "com at be cl co.id co.il co.nz co.th com.ar com.au com.br com.tr com.vn cz de dk es fr hu ie in it jp kr my ph pt sa sg sk",
	"hotmail": "com be ca ch cl co.jp co.nz co.th co.uk co.za com.ar com.au com.br com.mx com.tr de dk es fi fr gr it nl no se",
	"live":    "com at be ca cl cn co.uk co.za com.ar com.au com.mx com.pt de dk fi fr hk ie in it jp nl no ru se",
	"yahoo":   "com ca co.id co.in co.nz co.uk com.ar com.au com.br com.hk com.mx com.ph com.sg com.tw de dk es fr gr ie in it no se",
	"ymail":   "com",
}

// MailboxKey is what is stored beside an email: its Mailbox, or nil if that is the email itself.
func MailboxKey(email *string) *string {
	if email == nil {
		return nil
	}
	if key := Mailbox(*email); key != *email && key != "" && len(key) <= maxEmailBytes {
		return &key
	}
	return nil
}
