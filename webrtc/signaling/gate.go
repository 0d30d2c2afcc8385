package signaling

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxCallers is how many addresses a gate remembers.
const maxCallers = 100_000

// gate counts connections, in all and by address. Since each may try one code, it also limits guessing.
type gate struct {
	config Config

	lock    sync.Mutex
	open    int
	callers map[netip.Prefix]*caller
	sweptAt time.Time
}

type caller struct {
	open     int
	arrivals *rate.Limiter
}

// enter counts a connection, or says which limit it would pass.
func (g *gate) enter(address netip.Prefix, now time.Time) error {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.sweep(now)
	c := g.callers[address]
	if g.open >= g.config.MaxConnections || c == nil && len(g.callers) >= maxCallers {
		return errors.New("it has reached its limit of connections")
	}
	if c == nil {
		c = &caller{arrivals: rate.NewLimiter(arrivalRate, g.config.MaxPerAddress)}
		g.callers[address] = c
	}
	if c.open >= g.config.MaxPerAddress {
		return fmt.Errorf("it allows %d connections from one address", g.config.MaxPerAddress)
	}
	if !c.arrivals.AllowN(now, 1) {
		return errors.New("this address has connected too often")
	}
	c.open++
	g.open++
	return nil
}

func (g *gate) exit(address netip.Prefix) {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.callers[address].open--
	g.open--
}

// sweep forgets, now and then, the callers that are as good as new.
func (g *gate) sweep(now time.Time) {
	if now.Sub(g.sweptAt) < 10*time.Second {
		return
	}
	g.sweptAt = now
	maps.DeleteFunc(g.callers, func(_ netip.Prefix, c *caller) bool {
		return c.open == 0 && c.arrivals.TokensAt(now) >= float64(c.arrivals.Burst())
	})
}

// addressOf returns where a request comes from. One home has a whole /64 of IPv6, so that is
// one address. All whose address cannot be read count as one too.
func addressOf(r *http.Request, proxyHeader string) netip.Prefix {
	text := r.RemoteAddr
	if values := r.Header.Values(proxyHeader); len(values) > 0 {
		// The proxy adds the last entry. The caller may have made up those before it.
		list := values[len(values)-1]
		text = strings.TrimSpace(list[strings.LastIndex(list, ",")+1:])
	}
	address, _ := netip.ParseAddr(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		address = withPort.Addr()
	}
	address = address.Unmap()
	prefix, _ := address.Prefix(min(address.BitLen(), 64)) // The length is in range.
	return prefix
}
