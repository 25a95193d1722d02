package link

import (
	"net/netip"
	"strings"
	"testing"

	"driftless/game"
)

func TestResolveReadsEveryWayOfWritingAnAddress(t *testing.T) {
	for text, want := range map[string]string{
		"192.0.2.7":            "192.0.2.7:27420",
		" 192.0.2.7:99\n":      "192.0.2.7:99",
		"2001:db8::7":          "[2001:db8::7]:27420",
		"[2001:db8::7]":        "[2001:db8::7]:27420",
		"[2001:db8::7]:99":     "[2001:db8::7]:99",
		"[2001:db8::7%x]:99":   "[2001:db8::7]:99",
		"[::ffff:192.0.2.7]:9": "192.0.2.7:9",
		"0.0.0.0:99":           "127.0.0.1:99",
		"[::]:99":              "[::1]:99",
	} {
		if got, err := Resolve(t.Context(), text); err != nil || len(got) != 1 || got[0] != udp(want) {
			t.Errorf("%q gave %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestResolveNamesAZoneAsSocketsDo(t *testing.T) {
	device, err := interfaceOf("1")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"fe80::7%1", "[fe80::7%" + device.Name + "]"} {
		if got, err := Resolve(t.Context(), text); err != nil || got[0].IP.Addr().Zone() != device.Name {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
}

func TestResolveLooksUpNames(t *testing.T) {
	got, err := Resolve(t.Context(), "localhost:99")
	if err != nil || !got[0].IP.Addr().IsLoopback() || got[0].IP.Addr().Is4In6() || got[0].IP.Port() != 99 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestResolveSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "names no host",
		":27420":                 "names no host",
		"192.0.2.7:0":            "port must be",
		"192.0.2.7:65536":        "port must be",
		"192.0.2.7:":             "port must be",
		"192.0.2.777":            "not a valid IP address",
		"[2001:db8::zz]:1":       "not a valid IP address",
		"[2001:db8::7":           "is not HOST",
		"http://192.0.2.7":       "only a host and a port",
		"fe80::7":                "link-local",
		"fe80::7%nowhere":        "no network interface",
		"224.0.0.1":              "multicast",
		"two words\x1b[2J":       "is not HOST",
		"two words":              "not a valid host name",
		"two..dots":              "no host is named",
		strings.Repeat("a", 400): "at most 300",
	} {
		_, err := Resolve(t.Context(), text)
		if err == nil || !strings.Contains(err.Error(), want) || game.Printable(err.Error()) != err.Error() {
			t.Errorf("%.20q gave %q, want one printable line with %q", text, err, want)
		}
	}
}

func FuzzSplitAddress(f *testing.F) {
	for _, seed := range []string{"", "host", "host:1", "[::1]:2", "::1", "[fe80::1%a]", "]:["} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		host, port, err := splitAddress(text)
		want, parseErr := netip.ParseAddrPort(text)
		if err != nil || parseErr != nil {
			return
		}
		if got, _ := netip.ParseAddr(host); netip.AddrPortFrom(got, port) != want {
			t.Errorf("%q split into %q and %d, but it means %v", text, host, port, want)
		}
	})
}
