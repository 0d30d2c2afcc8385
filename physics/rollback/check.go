package rollback

import (
	"encoding/binary"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/record/capacity"
)

// check is the hash of a confirmed frame, as peers exchange it.
type check struct {
	frameHash

	// These need not be equal at two peers. They explain a hash that is not.
	Capacity schema.Capacities
	RanOut   capacitySet // since the check before
}

// frameHash is the part of a check that must be equal at every peer.
type frameHash struct {
	Frame uint32
	Ends  bool
	Hash  physics.HashParts
}

var frameHashSize = binary.Size(frameHash{})

// checkSizeFor returns the bytes of a check on the wire. It carries the capacities up to the
// last that a game of the engine chooses, so its size depends on the engine alone.
func checkSizeFor(m *schema.Model) int {
	count := 0
	for kind := range capacity.Chosen(m) {
		count = int(kind) + 1
	}
	return frameHashSize + 4*count + capacitySetSize
}

// splitCheck returns the bytes of the second and third parts of an encoded check.
func splitCheck(record []byte) (capacities, ranOut []byte) {
	end := len(record) - capacitySetSize
	return record[frameHashSize:end], record[end:]
}

// encode fills a record of the size that [checkSizeFor] gives.
func (c *check) encode(record []byte) {
	_, _ = binary.Encode(record, binary.LittleEndian, &c.frameHash) // the record is long enough
	capacities, ranOut := splitCheck(record)
	for kind := range len(capacities) / 4 {
		binary.LittleEndian.PutUint32(capacities[4*kind:], uint32(c.Capacity[kind]))
	}
	binary.LittleEndian.PutUint16(ranOut, uint16(c.RanOut))
}

// decode undoes [check.encode].
func (c *check) decode(record []byte) {
	*c = check{}
	_, _ = binary.Decode(record, binary.LittleEndian, &c.frameHash) // the record is long enough
	capacities, ranOut := splitCheck(record)
	for kind := range len(capacities) / 4 {
		c.Capacity[kind] = int32(binary.LittleEndian.Uint32(capacities[4*kind:]))
	}
	c.RanOut = capacitySet(binary.LittleEndian.Uint16(ranOut))
}

// addCheck appends the check of a frame that has just been confirmed to this peer's stream.
func (n *network) addCheck(frame int, s *frameSlot) {
	ours := &n.check[0]
	ours.frameHash = frameHash{Frame: uint32(frame), Ends: s.ends, Hash: s.hash}
	ours.Capacity = n.capacity
	ours.RanOut = n.ranOut
	ours.encode(n.checks.grow())
	n.ranOut = 0
	n.ended = s.ends
	if frame == n.sharing.frame {
		n.sharing.check = n.checks.last
	}
}

// frameOfCheck returns the frame of one of our checks.
func (n *network) frameOfCheck(number int) int {
	return int(binary.LittleEndian.Uint32(n.checks.at(number)))
}

// theirChecks is another session's checks.
type theirChecks struct {
	checks stream
	agreed int // up to which all were found equal here
}

// skipTo gives up comparing the checks up to some number. The first call makes room for checks of a size.
func (c *theirChecks) skipTo(number, size int) {
	if c.checks.ring == nil {
		c.checks = newStream(size, streamLength)
	}
	c.agreed = max(c.agreed, number)
	c.checks.last = max(c.checks.last, number)
}

// compareChecks compares the peers' checks with ours, and sets n.mismatch at one that differs.
func (n *network) compareChecks() {
	if n.follower != nil {
		n.compareAsFollower()
		return
	}
	agreed := maxCount
	for p := range n.playingPeers {
		n.compareWith(&p.theirChecks, p.players)
		agreed = min(agreed, p.agreed)
	}
	if agreed != maxCount {
		n.agreeUpTo(agreed)
	}
}

func (n *network) agreeUpTo(check int) {
	check = min(check, n.checks.last) // a peer that has returned begins further on
	if check > n.agreed {
		n.stats.Checks += check - n.agreed
		n.stats.Agreed = n.frameOfCheck(check)
		n.agreed = check
	}
}

// agreedChecks is n.agreed, or all the checks for a player who has nobody to compare them with.
func (n *network) agreedChecks() int {
	if n.follower == nil && !n.hasPlayingPeer() {
		return n.checks.last
	}
	return n.agreed
}

// compareWith moves p.agreed past the checks that equal ours. They are those of the peer of some players.
func (n *network) compareWith(p *theirChecks, of playerSet) {
	ours, theirs := &n.check[0], &n.check[1]
	players := [2]uint8{uint8(n.local.first()), uint8(of.first())}
	for p.agreed < p.checks.last && !n.mismatch.found() {
		next := p.agreed + 1
		theirs.decode(p.checks.at(next))
		if next > n.checks.last {
			// Ours is still to come, unless the peer has ended at a frame where we played on.
			if theirs.Frame <= uint32(n.confirmed) {
				n.mismatch = mismatch{Frame: theirs.Frame, Players: players}
			}
			return
		}
		ours.decode(n.checks.at(next))
		if ours.frameHash != theirs.frameHash {
			n.mismatch = mismatchBetween(ours, theirs, players)
			return
		}
		p.agreed = next
	}
}

// mismatchBetween describes two checks that differ. Players has one from the peer of each.
func mismatchBetween(a, b *check, players [2]uint8) mismatch {
	m := mismatch{Frame: max(min(a.Frame, b.Frame), 1), Players: players}
	if a.Frame == b.Frame {
		m.Parts = a.Hash.Diff(b.Hash)
	}
	if players[0] > players[1] {
		a, b = b, a
	}
	m.Shortage = shortageBetween(a, b)
	return m
}

// backlogged reports whether so many checks await an answer that no more may be made.
func (n *network) backlogged() bool {
	if n.follower != nil {
		return n.checks.last-n.agreed >= maxUnchecked
	}
	for p := range n.playingPeers {
		if n.checks.last-min(p.acked, p.agreed) >= maxUnchecked {
			return true
		}
	}
	return false
}

// isDone reports whether the last frame is agreed, and every peer has had this one's check of it.
func (n *network) isDone() bool {
	if !n.ended || n.err != nil {
		return false
	}
	if n.follower != nil {
		return n.agreed == n.checks.last
	}
	for player := range n.unmetPlayers().all {
		if n.seats[player].admittedIn < n.confirmed {
			return false
		}
	}
	for p := range n.playingPeers {
		needsOurChecks := p.acked < n.checks.last && p.players&n.done == 0
		if p.agreed < n.checks.last || needsOurChecks {
			return false
		}
	}
	return true
}

// finished reports whether this session is done, and so are the peers that it has relayed for.
func (n *network) finished() bool {
	return n.isDone() && n.relayedFor&n.metPlayers()&^n.dropped&^n.done == 0
}
