// Package audit checks that a state whose fields are each in range is also consistent as a whole, so that
// stepping it is safe. A restore runs it on every snapshot, since a snapshot is untrusted. It writes
// nothing to the state, allocates only to report an error, and takes time in proportion to the state's size.
//
// A rollback restores a state that is much like the world's own. So a check is given a [Baseline], and
// skips the dear checks of what the two have in common.
package audit

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/fault"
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

	// A body that is marked as a character's must have one character and one solid shape.
	bodiesWithoutCharacter   bitset.Set
	characterBodiesWithShape bitset.Set
	characterOfBody          []int32

	// These are for the checks of the constraint graph, in graph.go.
	bodiesToRecheck bitset.Set
	colorMasks      constraint.ColorMasks
	shapeNodes      []shapeNode   // by shape
	contactEdges    []contactEdge // by contact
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
		changedShapes:            bitset.New(shapes),
		changedBodies:            bitset.New(bodies),
		bodiesWithoutCharacter:   bitset.New(bodies),
		characterBodiesWithShape: bitset.New(bodies),
		characterOfBody:          make([]int32, bodies),
		bodiesToRecheck:          bitset.New(bodies),
		colorMasks:               make(constraint.ColorMasks, bodies),
		shapeNodes:               make([]shapeNode, shapes),
		contactEdges:             make([]contactEdge, contacts),
	}
}

// Check returns an error that wraps [fault.ErrFormat] and names the first broken structure, if there is one.
func (a *Auditor) Check(s *state.State, baseline Baseline) error {
	a.reset(s, baseline)

	// Each check relies on those before it.
	var first firstError
	first.table("Bodies", pool.Check(s.Bodies.Rows, &s.FreeBodies.Row))
	first.table("Shapes", pool.Check(s.Shapes.Rows, &s.FreeShapes.Row))
	first.table("Chains", pool.Check(s.Chains.Rows, &s.FreeChains.Row))
	first.table("Characters", pool.Check(s.Characters.Rows, &s.FreeCharacters.Row))
	first.table("Joints", pool.Check(s.Joints.Rows, &s.FreeJoints.Row))
	first.table("Particles", pool.Check(s.Particles.Rows, &s.FreeParticles.Row))
	first.table("Volumes", pool.Check(s.Volumes.Rows, &s.FreeVolumes.Row))

	first.table("Fluid", CheckFluid(&s.Fluid.Row))
	first.rows("Particles", s.Particles.Len(), a.checkParticle)
	first.rows("Volumes", s.Volumes.Len(), func(i int32) error { return CheckVolume(&s.Volumes.At(i).VolumeSettings) })

	first.rows("Bodies", s.Bodies.Len(), a.checkBody)
	first.rows("Characters", s.Characters.Len(), a.checkCharacter)
	first.table("Characters", a.checkNoBodyLacksCharacter())
	first.rows("Chains", s.Chains.Len(), a.checkChain)
	first.rows("Shapes", s.Shapes.Len(), a.checkShape)
	first.rows("Characters", s.Characters.Len(), a.checkCharacterHasShape)

	first.rows("Contacts", s.Contacts.Len(), a.checkContact)
	first.rows("Joints", s.Joints.Len(), a.checkJoint)
	if first.err == nil && a.bodiesToRecheck.Len() > 0 {
		a.resetGraph()
		first.rows("Contacts", s.Contacts.Len(), a.checkContactInGraph)
		first.rows("Joints", s.Joints.Len(), a.checkJointInGraph)
		first.rows("Shapes", s.Shapes.Len(), a.checkNoDuplicateContacts)
	}

	first.rows("Events", s.Events.Len(), func(i int32) error { return a.checkPair(&s.Events.At(i).Pair) })
	first.rows("Hits", s.Hits.Len(), func(i int32) error { return a.checkPair(&s.Hits.At(i).Pair) })
	first.rows("Breaks", s.Breaks.Len(), a.checkBreak)
	first.rows("Touches", s.Touches.Len(), a.checkTouch)
	first.rows("Crushes", s.Crushes.Len(), a.checkCrush)
	first.rows("Queued", s.Queued.Len(), a.checkQueuedEvent)
	return first.err
}

func (a *Auditor) reset(s *state.State, baseline Baseline) {
	a.state = s
	a.baseline = baseline
	a.touchingContacts = 0
	a.changedShapes.Clear()
	a.changedBodies.Clear()
	a.bodiesWithoutCharacter.Clear()
	a.characterBodiesWithShape.Clear()
	a.bodiesToRecheck.Clear()

	// No check visits the rows that only the baseline has.
	for i := s.Shapes.Len(); i < baseline.State.Shapes.Len(); i++ {
		a.changedShapes.Add(int32(i))
	}
}

// firstError keeps the first error of a series of checks, with the table and the row that it is about.
type firstError struct{ err error }

func (f *firstError) table(name string, err error) {
	if f.err == nil && err != nil {
		f.err = fault.Malformed(name, err)
	}
}

// rows checks each row of a table, unless a check has failed already.
func (f *firstError) rows(name string, count int, check func(row int32) error) {
	for i := int32(0); int(i) < count && f.err == nil; i++ {
		if err := check(i); err != nil {
			f.err = fault.Malformed(fmt.Sprintf("%s[%d]", name, i), err)
		}
	}
}

func isUnit(x, y float32) bool {
	square := float32(x*x) + float32(y*y)
	return square > 0.999 && square < 1.001
}
