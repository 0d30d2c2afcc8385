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

	// What the local session last sent to it.
	ourID, theirID uint64
	joined         bool

	// What was last heard from it.
	heardID      uint64
	heardTick    uint32 // the sender's
	heardPlayers playerSet
	heardAt      int // the tick of [addressBook]

	rivalHellos int // how many have claimed its players from elsewhere
}

// addressBook decides which peer a packet is from, and where one for a peer goes.
type addressBook struct {
	entries []addressEntry
	tick    int
	header  header // scratch
}

// destination learns the ids in a packet for a peer, and returns where it goes.
func (book *addressBook) destination(index int, packet []byte) address {
	p := &book.entries[index]
	h := &book.header
	if _, err := parseHeader(packet, h); err == nil {
		p.ourID = h.From
		p.theirID = h.To
		p.joined = !h.isHello()
	}
	return p.current
}

// sender returns the peer that a packet is from, or −1 for a stranger.
func (book *addressBook) sender(from address, packet []byte) int {
	h := &book.header
	if _, err := parseHeader(packet, h); err != nil {
		return book.senderOfUnreadable(from, packet)
	}
	index := book.byID(h)
	if index < 0 {
		index = book.byAddress(from)
	}
	if index < 0 {
		index = book.vacancyFor(from, h)
	}
	if index >= 0 {
		book.entries[index].update(from, h, book.tick)
	}
	return index
}

// senderOfUnreadable lets a packet of another protocol take an empty entry, so that the
// session can say what is wrong.
func (book *addressBook) senderOfUnreadable(from address, packet []byte) int {
	index := book.byAddress(from)
	if index >= 0 || !hasValidChecksum(packet) {
		return index
	}
	index = book.firstEmpty()
	if index >= 0 {
		book.entries[index].current = from
		book.entries[index].heardAt = book.tick
	}
	return index
}

func (p *addressEntry) update(from address, h *header, tick int) {
	if h.From == p.heardID && h.Tick <= p.heardTick {
		return // a late or replayed packet must not turn the traffic to its address
	}
	if !from.is(p.current) {
		p.current = from
		p.rivalHellos = 0
	}
	p.heardID = h.From
	p.heardTick = h.Tick
	p.heardPlayers = h.Local
	p.heardAt = tick
}

// byID finds the entry whose session sent a header, or whose hello it answers.
func (book *addressBook) byID(h *header) int {
	for i := range book.entries {
		p := &book.entries[i]
		isKnown := h.From != 0 && (h.From == p.heardID || p.joined && h.From == p.theirID)
		answers := h.To != 0 && !p.joined && h.To == p.ourID
		if isKnown || answers {
			return i
		}
	}
	return -1
}

func (book *addressBook) byAddress(from address) int {
	for i := range book.entries {
		if p := &book.entries[i]; p.current.is(from) || p.given.is(from) {
			return i
		}
	}
	return -1
}

func (book *addressBook) firstEmpty() int {
	for i := range book.entries {
		if !book.entries[i].current.known() {
			return i
		}
	}
	return -1
}

// vacancyFor finds an entry of [Anyone] for a session that sends from a new address, or returns −1.
func (book *addressBook) vacancyFor(from address, h *header) int {
	if !h.isHello() {
		return book.firstEmpty()
	}
	abandoned := -1
	for i := range book.entries {
		p := &book.entries[i]
		if p.given.known() || !p.current.known() {
			continue
		}
		quiet := book.tick-p.heardAt >= graceTicks
		// The packets sent to an entry show its ids, so one in a match passes only to its own machine.
		samePlayers := p.heardPlayers == h.Local && (!p.joined || p.current.port.Addr() == from.port.Addr())
		switch {
		case samePlayers && quiet:
			return i
		case samePlayers && p.rivalHellos < 2*graceTicks:
			// It is too soon to tell a guest that has restarted from a second one with its players.
			p.rivalHellos++
			return -1
		case quiet && !p.joined:
			abandoned = i
		}
	}
	if empty := book.firstEmpty(); empty >= 0 {
		return empty
	}
	return abandoned
}
