package rollback

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/record/capacity"
)

// Shortage is a capacity that ran out before a desync, and that the two peers have
// different sizes of. Such peers stay in sync only while both have room.
type Shortage struct {
	Capacity string // the field of physics.Capacity, such as "Contacts"
	// Sizes and RanOut are by peer, in the order of [DesyncError.Players].
	Sizes  [2]int
	RanOut [2]bool
}

func (s *Shortage) describe(players [2]int) string {
	where := "both peers"
	switch {
	case !s.RanOut[0]:
		where = peerName(players[1])
	case !s.RanOut[1]:
		where = peerName(players[0])
	}
	return fmt.Sprintf("Capacity.%s ran out for %s, and is %d for %s but %d for %s",
		s.Capacity, where, s.Sizes[0], peerName(players[0]), s.Sizes[1], peerName(players[1]))
}

// capacitySet has a bit for each kind of capacity.
type capacitySet uint16

// capacitySetSize is the bytes of a [capacitySet] on the wire.
const capacitySetSize = 2

func (s *capacitySet) add(kind capacity.Kind)     { *s |= 1 << kind }
func (s capacitySet) has(kind capacity.Kind) bool { return s>>kind&1 != 0 }

// shortage is a [Shortage] as packets carry it, with the peer of the lower player first.
type shortage struct {
	Kind   capacity.Kind
	RanOut uint8 // a bit for each of the two peers; 0 if there is no shortage
	Sizes  [2]int32
}

// shortageBetween looks for a shortage that explains why two checks differ.
func shortageBetween(a, b *check) shortage {
	for kind := range capacity.Kind(schema.MaxCapacities) {
		found := shortage{Kind: kind, Sizes: [2]int32{a.Capacity[kind], b.Capacity[kind]}}
		for i, c := range [2]*check{a, b} {
			if c.RanOut.has(kind) {
				found.RanOut |= 1 << i
			}
		}
		if found.RanOut != 0 && found.Sizes[0] != found.Sizes[1] {
			return found
		}
	}
	return shortage{}
}

func (s shortage) public(m *schema.Model) *Shortage {
	if s.RanOut == 0 || int(s.Kind) >= len(m.CapacityNames) {
		return nil
	}
	return &Shortage{
		Capacity: m.CapacityNames[s.Kind],
		Sizes:    [2]int{int(s.Sizes[0]), int(s.Sizes[1])},
		RanOut:   [2]bool{s.RanOut&1 != 0, s.RanOut&2 != 0},
	}
}
