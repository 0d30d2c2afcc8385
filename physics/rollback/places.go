package rollback

import (
	"net"
	"net/netip"
)

// address is a peer's, in the forms that are needed. The zero value is none.
type address struct {
	addr net.Addr       // nil if a socket reported it
	name string         // of addr
	port netip.AddrPort // invalid if addr is of another network than IP
}

func addressOf(addr net.Addr) address {
	name := addr.String()
	port, _ := netip.ParseAddrPort(name)
	return address{addr: addr, name: name, port: unmap(port)}
}

// unmap gives an IPv4 address one form, whichever kind of socket reported it.
func unmap(a netip.AddrPort) netip.AddrPort { return netip.AddrPortFrom(a.Addr().Unmap(), a.Port()) }

func (a address) known() bool { return a.addr != nil || a.port.IsValid() }

func (a address) is(b address) bool {
	if a.port.IsValid() {
		return a.port == b.port
	}
	return a.known() && a.name == b.name
}

// addressEntry is what a [UDP] knows of one peer. Addresses change, so it reads the ids in the
// headers of the packets that pass, and knows a peer by those.
type addressEntry struct {
	given   address // by the game; none for [Anyone]
	current address // where packets are sent

	// What the local session last said to this place.
	ourID, theirID uint64
	joined         bool

	// What was last heard from it.
	heardID      uint64
	heardTick    uint32 // the sender's
	heardPlayers playerSet
	heardAt      int // the tick of [addressBook]

	rivals int // hellos that have claimed its players from elsewhere
}

// addressBook decides which peer a packet is from.
type addressBook struct {
	entries []addressEntry
	tick    int
	header  header // scratch
}

// destination learns the ids in a packet for a place, and returns where it goes.
func (ps *addressBook) destination(index int, packet []byte) address {
	p, h := &ps.entries[index], &ps.header
	if _, err := parseHeader(packet, h); err == nil {
		p.ourID = h.From
		p.theirID = h.To
		p.joined = h.Flags&flagJoined != 0
	}
	return p.current
}

// sender returns the place that a packet is from, or −1 for a stranger.
func (ps *addressBook) sender(from address, packet []byte) int {
	h := &ps.header
	if _, err := parseHeader(packet, h); err != nil {
		return ps.senderOfUnreadable(from, packet)
	}
	index := ps.byID(h)
	if index < 0 {
		index = ps.byAddress(from)
	}
	if index < 0 {
		index = ps.vacancyFor(from, h)
	}
	if index >= 0 {
		ps.entries[index].update(from, h, ps.tick)
	}
	return index
}

// senderOfUnreadable lets a packet of another protocol take an empty place, so that the
// session can say what is wrong.
func (ps *addressBook) senderOfUnreadable(from address, packet []byte) int {
	index := ps.byAddress(from)
	if index >= 0 || !hasValidChecksum(packet) {
		return index
	}
	index = ps.firstEmpty()
	if index >= 0 {
		ps.entries[index].current = from
		ps.entries[index].heardAt = ps.tick
	}
	return index
}

func (p *addressEntry) update(from address, h *header, tick int) {
	if h.From == p.heardID && h.Tick <= p.heardTick {
		return // a late or replayed packet must not turn the traffic to its address
	}
	if !from.is(p.current) {
		p.current = from
		p.rivals = 0
	}
	p.heardID = h.From
	p.heardTick = h.Tick
	p.heardPlayers = h.Local
	p.heardAt = tick
}

// byID finds the place whose session sent a header, or whose hello it answers.
func (ps *addressBook) byID(h *header) int {
	for i := range ps.entries {
		p := &ps.entries[i]
		isKnown := h.From != 0 && (h.From == p.heardID || p.joined && h.From == p.theirID)
		answers := h.To != 0 && !p.joined && h.To == p.ourID
		if isKnown || answers {
			return i
		}
	}
	return -1
}

func (ps *addressBook) byAddress(from address) int {
	for i := range ps.entries {
		if p := &ps.entries[i]; p.current.is(from) || p.given.is(from) {
			return i
		}
	}
	return -1
}

func (ps *addressBook) firstEmpty() int {
	for i := range ps.entries {
		if !ps.entries[i].current.known() {
			return i
		}
	}
	return -1
}

// vacancyFor finds a place of [Anyone] for a session that calls from a new address.
func (ps *addressBook) vacancyFor(from address, h *header) int {
	if h.Flags&flagJoined != 0 {
		return ps.firstEmpty()
	}
	abandoned := -1
	for i := range ps.entries {
		p := &ps.entries[i]
		if p.given.known() || !p.current.known() {
			continue
		}
		quiet := ps.tick-p.heardAt >= graceTicks
		// What is sent to a place shows its ids, so one in a match goes only to its own machine.
		samePlayers := p.heardPlayers == h.Local && (!p.joined || p.current.port.Addr() == from.port.Addr())
		switch {
		case samePlayers && quiet:
			return i
		case samePlayers && p.rivals < 2*graceTicks:
			// It is too soon to tell a guest that has restarted from a second one with its players.
			p.rivals++
			return -1
		case quiet && !p.joined:
			abandoned = i
		}
	}
	if empty := ps.firstEmpty(); empty >= 0 {
		return empty
	}
	return abandoned
}
