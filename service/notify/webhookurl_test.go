package notify

import (
	"net/netip"
	"strings"
	"testing"
)

func TestOnlyTheOpenInternetIsPublic(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "1.1.1.1 172.32.0.1 100.128.0.1 ::ffff:8.8.8.8 2606:4700::1111",
		false: "127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 224.0.0.1 255.255.255.255 " +
			":: ::1 fe80::1%eth0 fd00:ec2::254 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: ff02::1 fec0::1 2001::1 198.18.0.1 192.0.2.1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if IsPublic(netip.MustParseAddr(address)) != want {
				t.Errorf("IsPublic(%s) is not %t", address, want)
			}
		}
	}
}

func TestPrivateURLsNeedTheOperatorsLeave(t *testing.T) {
	for _, url := range []string{"http://127.0.0.1:9/", "http://LOCALHOST./", "https://a.localhost", "http://[::1]/", "http://user@10.0.0.1/"} {
		if CheckURL(url, false) == nil || CheckURL(url, true) != nil {
			t.Errorf("%s is not treated as private", url)
		}
	}
	for _, url := range []string{"", "example.com/hook", "ftp://example.com", "file:///etc/hosts", "https://example.com/" + strings.Repeat("a", maxURLBytes)} {
		if CheckURL(url, true) == nil {
			t.Errorf("%.40s was accepted", url)
		}
	}
	if err := CheckURL("https://example.com/hook", false); err != nil {
		t.Error(err)
	}
}
