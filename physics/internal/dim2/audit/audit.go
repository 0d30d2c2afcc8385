// Package audit checks that a state whose fields are each in range is also consistent as a whole, so that
// stepping it is safe. A restore runs it on every snapshot, since a snapshot is untrusted. It writes
// nothing to the state, allocates only to report an error, and takes time in proportion to the state's size.
//
// A rollback restores a state that is much like the world's own. So a check is given a [Baseline], and
// skips the dear checks of what the two have in common.
package audit

import (
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/consistency"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Auditor holds the scratch of the checks.
type Auditor struct {
	state    *state.State
	baseline Baseline

	changedBodies    bitset.Set // those that differ in something that scratch is derived from
	changedShapes    bitset.Set // the same, or their bodies do
	touchingContacts int

	graph      consistency.Graph
	characters consistency.Characters
}

// Baseline is a state that is known to be consistent, and its convex shapes.
type Baseline struct {
	State    *state.State
	Convexes []collide.Convex // by shape
}

// NoBaseline has no objects, so everything is checked.
var NoBaseline = Baseline{State: new(state.State)}

// New returns an auditor for states with at most so many rows.
func New(bodies, shapes, contacts int) *Auditor {
	return &Auditor{
		changedShapes: bitset.New(shapes),
		changedBodies: bitset.New(bodies),
		graph:         consistency.NewGraph(bodies, shapes, contacts),
		characters:    consistency.NewCharacters(bodies),
	}
}

// Check returns an error that wraps [fault.ErrFormat] and names the first broken structure, if there is one.
func (a *Auditor) Check(s *state.State, baseline Baseline) error {
	a.reset(s, baseline)

	// Each check relies on those before it.
	var first consistency.FirstError
	first.Table("Bodies", pool.Check(s.Bodies.Rows, &s.FreeBodies.Row))
	first.Table("Shapes", pool.Check(s.Shapes.Rows, &s.FreeShapes.Row))
	first.Table("Chains", pool.Check(s.Chains.Rows, &s.FreeChains.Row))
	first.Table("Characters", pool.Check(s.Characters.Rows, &s.FreeCharacters.Row))
	first.Table("Joints", pool.Check(s.Joints.Rows, &s.FreeJoints.Row))
	first.Table("Particles", pool.Check(s.Particles.Rows, &s.FreeParticles.Row))
	first.Table("Volumes", pool.Check(s.Volumes.Rows, &s.FreeVolumes.Row))

	first.Table("Fluid", CheckFluid(&s.Fluid.Row))
	first.Rows("Particles", s.Particles.Len(), a.checkParticle)
	first.Rows("Volumes", s.Volumes.Len(), func(i int32) error { return CheckVolume(&s.Volumes.At(i).VolumeSettings) })

	first.Rows("Bodies", s.Bodies.Len(), a.checkBody)
	first.Rows("Characters", s.Characters.Len(), a.checkCharacter)
	a.characters.CheckAllClaimed(&first)
	first.Rows("Chains", s.Chains.Len(), a.checkChain)
	first.Rows("Shapes", s.Shapes.Len(), a.checkShape)
	a.characters.CheckAllHaveShapes(&first)

	first.Rows("Contacts", s.Contacts.Len(), a.checkContact)
	first.Rows("Joints", s.Joints.Len(), a.checkJoint)
	a.checkGraph(&first)

	first.Rows("Events", s.Events.Len(), func(i int32) error { return a.checkPair(&s.Events.At(i).Pair) })
	first.Rows("Hits", s.Hits.Len(), func(i int32) error { return a.checkPair(&s.Hits.At(i).Pair) })
	first.Rows("Breaks", s.Breaks.Len(), a.checkBreak)
	first.Rows("Touches", s.Touches.Len(), a.checkTouch)
	first.Rows("Crushes", s.Crushes.Len(), a.checkCrush)
	first.Rows("Queued", s.Queued.Len(), a.checkQueuedEvent)
	return first.Err
}

func (a *Auditor) reset(s *state.State, baseline Baseline) {
	a.state = s
	a.baseline = baseline
	a.touchingContacts = 0
	a.changedShapes.Clear()
	a.changedBodies.Clear()
	a.characters.Reset()
	a.graph.Recheck.Clear()

	// No check visits the rows that only the baseline has.
	for i := s.Shapes.Len(); i < baseline.State.Shapes.Len(); i++ {
		a.changedShapes.Add(int32(i))
	}
}
