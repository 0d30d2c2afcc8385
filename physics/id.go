package physics

import (
	"iter"

	"github.com/retrace/retrace/physics/internal/core/pool"
)

// BodyID names a body. The zero value names none.
type BodyID struct{ id pool.ID }

// ShapeID names a shape. The zero value names none.
type ShapeID struct{ id pool.ID }

// ChainID names a chain. The zero value names none.
type ChainID struct{ id pool.ID }

// JointID names a joint. The zero value names none.
type JointID struct{ id pool.ID }

// CharacterID names a character. The zero value names none.
type CharacterID struct{ id pool.ID }

// ParticleID names a particle. The zero value names none.
type ParticleID struct{ id pool.ID }

// VolumeID names a volume. The zero value names none.
type VolumeID struct{ id pool.ID }

// Index returns the particle's slot, which is below Capacity.Particles, or −1 for none.
func (p ParticleID) Index() int { return p.id.Slot() }

// Index returns the volume's slot, which is below Capacity.Volumes, or −1 for none.
func (v VolumeID) Index() int { return v.id.Slot() }

// Index returns the character's slot, which is below Capacity.Characters, or −1 for none.
func (c CharacterID) Index() int { return c.id.Slot() }

// Index returns the body's slot, which is below Capacity.Bodies, or −1 for none.
func (b BodyID) Index() int { return b.id.Slot() }

// Index returns the shape's slot, which is below Capacity.Shapes, or −1 for none.
func (s ShapeID) Index() int { return s.id.Slot() }

// Index returns the chain's slot, which is below Capacity.Chains, or −1 for none.
func (c ChainID) Index() int { return c.id.Slot() }

// Index returns the joint's slot, which is below Capacity.Joints, or −1 for none.
func (j JointID) Index() int { return j.id.Slot() }

// liveIDs visits the ids of the live rows of a table. It looks the table up at each row,
// because the loop's body may change it.
func liveIDs[ID ~struct{ id pool.ID }, T pool.Record](table func() []T) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for i := int32(0); int(i) < len(table()); i++ {
			rows := table()
			if pool.LiveAt(rows, i) && !yield(ID{pool.IDAt(rows, i)}) {
				return
			}
		}
	}
}

// created returns the id of a new object, or the zero id if the call that creates it failed.
func created[ID ~struct{ id pool.ID }](id pool.ID, err error) (ID, error) {
	if err != nil {
		return ID{}, err
	}
	return ID{id}, nil
}

// rowOr returns the row that an id names, or the fallback if the id is stale.
func rowOr[T pool.Record](rows []T, id pool.ID, fallback *T) *T {
	if row := pool.Find(rows, id); row != nil {
		return row
	}
	return fallback
}
