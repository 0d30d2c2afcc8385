package rollback

import (
	"encoding/binary"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// check is the hash of a confirmed frame, as peers swap it.
type check struct {
	Frame uint32
	Ends  bool
	Hash  physics.HashParts

	// These need not be equal at two peers. They explain a hash that is not.
	Capacity schema.Capacities
	RanOut   capacitySet // since the check before
}

var checkSize = binary.Size(check{})

func (n *network) addCheck(frame int, s *slot) {
	n.check[0] = check{Frame: uint32(frame), Ends: s.ends, Hash: s.hash, Capacity: n.capacity, RanOut: n.ranOut}
	n.ranOut = 0
	n.ended = s.ends
	_, _ = binary.Encode(n.checks.grow(), binary.LittleEndian, &n.check[0]) // a record has a check's size
}

// compare holds the peers' checks against ours, and sets the verdict at one that differs.
func (n *network) compare() {
	agreed := maxCount
	for p := range n.playingPeers {
		for p.agreed < p.checks.last && n.verdict.Frame == 0 && n.compareNext(p) {
			p.agreed++
		}
		agreed = min(agreed, p.agreed)
	}
	if agreed != maxCount && agreed > n.agreed {
		n.agreed = agreed
		n.stats.Checks, n.stats.Agreed = agreed, min(agreed*int(n.terms.CheckEvery), n.confirmed)
	}
}

// compareNext reports whether a peer's next check is known to equal ours.
func (n *network) compareNext(p *peer) bool {
	ours, theirs, next := &n.check[0], &n.check[1], p.agreed+1
	_, _ = binary.Decode(p.checks.at(next), binary.LittleEndian, theirs)
	found := verdict{Frame: theirs.Frame, Players: [2]uint8{uint8(n.local.first()), uint8(p.players.first())}}
	if next > n.checks.last {
		// Ours is still to come, unless it has ended at a frame where we played on.
		if theirs.Frame <= uint32(n.confirmed) {
			n.verdict = found
		}
		return false
	}
	_, _ = binary.Decode(n.checks.at(next), binary.LittleEndian, ours)
	if ours.Frame == theirs.Frame && ours.Ends == theirs.Ends && ours.Hash == theirs.Hash {
		return true
	}
	found.Frame = max(min(ours.Frame, theirs.Frame), 1)
	if ours.Frame == theirs.Frame {
		found.Parts = ours.Hash.Diff(theirs.Hash)
	}
	found.Shortage = shortageBetween(ours, theirs)
	if found.Players[0] > found.Players[1] {
		found.Shortage = shortageBetween(theirs, ours)
	}
	n.verdict = found
	return false
}

// backlogged reports whether so many checks await an answer that no more may be made.
func (n *network) backlogged() bool {
	for p := range n.playingPeers {
		if n.checks.last-min(p.acked, p.agreed) >= maxUnchecked {
			return true
		}
	}
	return false
}

// finished reports whether the last frame is agreed, and no peer needs more of this one.
func (n *network) finished() bool {
	for p := range n.playingPeers {
		if p.agreed < n.checks.last || p.acked < n.checks.last && !p.finished {
			return false
		}
	}
	return n.ended && n.err == nil
}
