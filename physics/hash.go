package physics

import (
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
)

// Hash returns a hash of all the world's state. Versions, capacities and the names
// of the game block's fields are not state. It finds accidents, and is no defense
// against a player who wants two states to hash alike.
func (w *World) Hash() uint64 { return w.sim.Hash().Sum() }

// HashParts is a world's hash by subject, to tell where two worlds differ. Each
// stored field counts toward exactly one part.
type HashParts struct {
	World     uint64 // settings and the step count
	Bodies    uint64 // bodies, shapes and chains
	Contacts  uint64 // pairs, manifolds, impulses and events
	Joints    uint64
	Particles uint64 // and their settings
	Volumes   uint64
	Game      uint64 // the game block
}

// HashParts returns the parts that [World.Hash] is made of.
func (w *World) HashParts() HashParts { return hashPartsOf(w.sim.Hash()) }

func hashPartsOf(p snapshot.Parts) HashParts {
	return HashParts{p[PartWorld], p[PartBodies], p[PartContacts], p[PartJoints], p[PartParticles], p[PartVolumes], p[PartGame]}
}

// array returns the parts in the order of [Part].
func (h HashParts) array() snapshot.Parts {
	return snapshot.Parts{h.World, h.Bodies, h.Contacts, h.Joints, h.Particles, h.Volumes, h.Game}
}

// Sum returns what [World.Hash] gives for a world with these parts.
func (h HashParts) Sum() uint64 { return h.array().Sum() }

// Of returns one part, or 0 if there is no such part.
func (h HashParts) Of(p Part) uint64 {
	if p >= PartCount {
		return 0
	}
	return h.array()[p]
}

// Diff returns the parts that differ.
func (h HashParts) Diff(other HashParts) PartSet {
	var set PartSet
	for p := range PartCount {
		if h.Of(p) != other.Of(p) {
			set |= 1 << p
		}
	}
	return set
}

// Part is one field of [HashParts].
type Part uint8

// The parts, and how many they are.
const (
	PartWorld Part = iota
	PartBodies
	PartContacts
	PartJoints
	PartParticles
	PartVolumes
	PartGame
	PartCount
)

// String returns the part's name in lower case.
func (p Part) String() string {
	if p >= PartCount {
		return "part " + strconv.Itoa(int(p))
	}
	return schema.PartNames[p]
}

// PartSet is some of the parts. The zero value is none.
type PartSet uint8

// Has reports whether a part is in the set.
func (s PartSet) Has(p Part) bool { return s>>p&1 != 0 }

// String lists the parts, as in "bodies, contacts".
func (s PartSet) String() string {
	var names []string
	for p := range PartCount {
		if s.Has(p) {
			names = append(names, p.String())
		}
	}
	return strings.Join(names, ", ")
}
