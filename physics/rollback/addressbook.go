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
	given        address // by the game; none for [Anyone]
	current      address // where packets are sent
	verification         // of current

	// What the local session last sent to it.
	ourID, theirID uint64
	joined         bool
	out            bool // it has been dropped or refused

	// What was last heard from it.
	heardID      uint64
	heardTick    uint32 // the sender's
	heardPlayers playerSet
	heardAt      int // the tick of [addressBook]

	rivalHellos int    // how many have claimed its players from elsewhere
	evictedID   uint64 // of a spectator that has had to give the entry up
}

// addressBook decides which peer a packet is from, and where one for a peer goes.
type addressBook struct {
	entries []addressEntry
	tick    int
	missing playerSet                // those for whom the local session has no peer
	header  header                   // scratch
	answer  [bodyAt + tokenSize]byte // scratch
}

// destination learns the ids in a packet for a peer, and returns where it goes: nowhere, if it may not be sent.
func (book *addressBook) destination(index int, packet []byte) address {
	p := &book.entries[index]
	if k, body, err := parsePrefix(packet); err == nil && k == kindSync {
		book.learnFrom(body, p)
	}
	if !p.spend(len(packet)) {
		return address{}
	}
	return p.current
}

func (book *addressBook) learnFrom(body []byte, p *addressEntry) {
	h := &book.header
	if _, err := parseHeader(body, h); err != nil {
		return
	}
	p.ourID = h.From
	p.theirID = h.To
	p.joined = !h.isHello()
	p.out = p.heardPlayers&h.Dropped != 0 || h.Veto != noVeto
	book.missing = everyoneOf(int(h.Settings.Players)) &^ (h.Met &^ h.Dropped)
}

// sender returns the peer that a packet is from, or −1 if it is not for the session. It may also return a packet
// to send back, which is good until the next call.
func (book *addressBook) sender(from address, packet []byte) (index int, answer []byte) {
	k, body, err := parsePrefix(packet)
	isSync := err == nil && k == kindSync
	switch {
	case err != nil:
		index = book.senderOfUnreadable(from, packet)
	case k == kindChallenge || k == kindResponse:
		return -1, book.hearToken(book.answer[:0], from, k, body)
	case isSync:
		index = book.senderOfSync(from, body)
	default:
		index = book.byAddress(from)
	}
	if index < 0 || !book.entries[index].current.is(from) {
		return index, nil
	}
	p := &book.entries[index]
	p.earn(len(packet))
	if isSync {
		answer = p.challenge(book.answer[:0])
	}
	return index, answer
}

func (book *addressBook) senderOfSync(from address, body []byte) int {
	h := &book.header
	if _, err := parseHeader(body, h); err != nil {
		return book.byAddress(from)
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

// senderOfUnreadable lets a packet of another protocol take a free entry, so that the
// session can say what is wrong.
func (book *addressBook) senderOfUnreadable(from address, packet []byte) int {
	index := book.byAddress(from)
	if index >= 0 || !hasValidChecksum(packet) {
		return index
	}
	index = book.freeEntry()
	if index >= 0 {
		book.entries[index].moveTo(from)
		book.entries[index].heardAt = book.tick
	}
	return index
}

func (p *addressEntry) moveTo(to address) {
	p.current = to
	p.verification = newVerification(p.given.is(to))
	p.rivalHellos = 0
}

func (p *addressEntry) update(from address, h *header, tick int) {
	if h.From == p.heardID && h.Tick <= p.heardTick {
		return // a late or replayed packet must not turn the traffic to its address
	}
	if !from.is(p.current) {
		p.moveTo(from)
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
		isKnown := h.From != 0 && (h.From == p.heardID || p.joined && h.From == p.theirID && h.From != p.evictedID)
		answers := h.To != 0 && !p.joined && h.To == p.ourID && h.From != p.evictedID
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

func (book *addressBook) isQuiet(p *addressEntry) bool { return book.tick-p.heardAt >= graceTicks }

// freeEntry returns an entry of [Anyone] that is empty, or else one that no player in the match has and that has fallen quiet, or −1.
func (book *addressBook) freeEntry() int {
	abandoned := -1
	for i := range book.entries {
		p := &book.entries[i]
		if !p.current.known() {
			return i
		}
		holdsPlayer := p.joined && p.heardPlayers != 0 && !p.out
		if !p.given.known() && !holdsPlayer && book.isQuiet(p) {
			abandoned = i
		}
	}
	return abandoned
}

// vacancyFor finds an entry for a session that sends from a new address, or returns −1.
func (book *addressBook) vacancyFor(from address, h *header) int {
	for i := range book.entries {
		p := &book.entries[i]
		switch {
		case !p.wasOf(from, h):
		case book.isQuiet(p):
			return i
		case p.rivalHellos < 2*graceTicks:
			// It is too soon to tell a guest that has restarted from a second one with its players.
			p.rivalHellos++
			return -1
		}
	}
	if free := book.freeEntry(); free >= 0 || h.Local&book.missing == 0 {
		return free
	}
	// Spectators must not keep out a player who is needed.
	for i := range book.entries {
		if p := &book.entries[i]; !p.given.known() && p.heardPlayers == 0 {
			p.evictedID = p.heardID
			return i
		}
	}
	return -1
}

// wasOf reports whether a hello from a new address may be that of the entry's own players, who have restarted.
func (p *addressEntry) wasOf(from address, h *header) bool {
	if !h.isHello() || h.Local == 0 || h.Local != p.heardPlayers {
		return false
	}
	// The packets sent to an entry show its ids, so one in a match passes only to its own machine.
	sameMachine := p.current.port.Addr() == from.port.Addr()
	if p.given.known() {
		return sameMachine && h.is(flagRejoin)
	}
	return sameMachine || !p.joined
}
