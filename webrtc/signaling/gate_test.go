package signaling

import (
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"
)

// No socket is opened here: the addresses are only text, from the ranges that are kept for examples.

func TestTheGateHoldsEachOfItsLimitsAndForgetsThoseWhoHaveGone(t *testing.T) {
	g := &gate{config: Config{MaxConnections: 3, MaxPerAddress: 2}, callers: map[netip.Prefix]*caller{}}
	a := netip.MustParsePrefix("192.0.2.1/32")
	b := netip.MustParsePrefix("192.0.2.2/32")
	now := time.Now()
	expect := func(address netip.Prefix, want string) {
		t.Helper()
		if got := fmt.Sprint(g.enter(address, now)); !strings.Contains(got, want) {
			t.Fatalf("%v gets %q, want %q", address, got, want)
		}
	}
	expect(a, "<nil>")
	expect(a, "<nil>")
	expect(a, "2 connections from one address")
	expect(b, "<nil>")
	expect(b, "limit of connections")
	g.exit(a)
	expect(a, "too often")
	now = now.Add(time.Second)
	expect(a, "<nil>")

	g.exit(a)
	g.exit(a)
	now = now.Add(time.Minute)
	expect(b, "<nil>")
	if len(g.callers) != 1 {
		t.Errorf("it remembers %d callers", len(g.callers))
	}
}

func TestACallerIsKnownByItsAddressOrItsProxysWord(t *testing.T) {
	const header = "X-Forwarded-For"
	for _, c := range []struct{ remote, forwarded, trusted, want string }{
		{"192.0.2.1:5", "", "", "192.0.2.1/32"},
		{"[::ffff:192.0.2.1]:5", "", "", "192.0.2.1/32"},
		{"[2001:db8:1:2:3::4]:5", "", "", "2001:db8:1:2::/64"},
		{"192.0.2.1:5", "192.0.2.9", "", "192.0.2.1/32"},
		{"192.0.2.1:5", "192.0.2.8, 192.0.2.9", header, "192.0.2.9/32"},
		{"192.0.2.1:5", "junk", header, "invalid Prefix"},
	} {
		r := &http.Request{RemoteAddr: c.remote, Header: http.Header{header: {c.forwarded}}}
		if got := addressOf(r, c.trusted).String(); got != c.want {
			t.Errorf("%+v is known as %s", c, got)
		}
	}
}
