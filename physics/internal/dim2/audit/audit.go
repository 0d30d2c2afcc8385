// Package audit checks that a state whose fields are each in range is also consistent as a whole, so that
// stepping it is safe. A restore runs it on every snapshot, since a snapshot is untrusted. It writes
// nothing to the state, allocates only to report an error, and takes time in proportion to the state's size.
//
// A rollback restores a state that is much like the world's own. So a check is given a [Baseline], and
// skips the dear checks of what the two have in common. It also notes what differs, so that the restore
// rebuilds only that.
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
	// After a check that passed, ChangedShapes holds the shapes that differ from the baseline's in anything
	// that scratch is derived from, or whose bodies do.
	ChangedShapes bitset.Set
	// ChangedContacts then holds the contacts that differ in their headers, or have a changed shape.
	ChangedContacts bitset.Set

	state    *state.State
	baseline Baseline

	changedBodies    bitset.Set // those that differ in something that scratch is derived from
	touchingContacts int

	// A body that is marked as a character's must have one character and one shape.
	bodiesWithoutCharacter   bitset.Set
	characterBodiesWithShape bitset.Set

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
		ChangedShapes:            bitset.New(shapes),
		ChangedContacts:          bitset.New(contacts),
		changedBodies:            bitset.New(bodies),
		bodiesWithoutCharacter:   bitset.New(bodies),
		characterBodiesWithShape: bitset.New(bodies),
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
	first.table("Bodies", pool.Check(s.Bodies, &s.FreeBodies.Row))
	first.table("Shapes", pool.Check(s.Shapes, &s.FreeShapes.Row))
	first.table("Chains", pool.Check(s.Chains, &s.FreeChains.Row))
	first.table("Characters", pool.Check(s.Characters, &s.FreeCharacters.Row))
	first.table("Joints", pool.Check(s.Joints, &s.FreeJoints.Row))
	first.table("Particles", pool.Check(s.Particles, &s.FreeParticles.Row))
	first.table("Volumes", pool.Check(s.Volumes, &s.FreeVolumes.Row))

	first.table("Fluid", CheckFluid(&s.Fluid.Row))
	first.rows("Particles", len(s.Particles), a.checkParticle)
	first.rows("Volumes", len(s.Volumes), func(i int32) error { return CheckVolume(&s.Volumes[i].VolumeSettings) })

	first.rows("Bodies", len(s.Bodies), a.checkBody)
	first.rows("Characters", len(s.Characters), a.checkCharacter)
	first.table("Characters", a.checkNoBodyLacksCharacter())
	first.rows("Chains", len(s.Chains), a.checkChain)
	first.rows("Shapes", len(s.Shapes), a.checkShape)
	first.rows("Characters", len(s.Characters), a.checkCharacterHasShape)

	first.rows("Contacts", len(s.Contacts), a.checkContact)
	first.rows("Joints", len(s.Joints), a.checkJoint)
	if first.err == nil && a.bodiesToRecheck.Len() > 0 {
		a.resetGraph()
		first.rows("Contacts", len(s.Contacts), a.checkContactInGraph)
		first.rows("Joints", len(s.Joints), a.checkJointInGraph)
		first.rows("Shapes", len(s.Shapes), a.checkNoDuplicateContacts)
	}

	first.rows("Events", len(s.Events), func(i int32) error { return a.checkPair(&s.Events[i].Pair) })
	first.rows("Hits", len(s.Hits), func(i int32) error { return a.checkPair(&s.Hits[i].Pair) })
	first.rows("Breaks", len(s.Breaks), a.checkBreak)
	first.rows("Queued", len(s.Queued), a.checkQueuedEvent)
	return first.err
}

func (a *Auditor) reset(s *state.State, baseline Baseline) {
	a.state = s
	a.baseline = baseline
	a.touchingContacts = 0
	a.ChangedShapes.Clear()
	a.ChangedContacts.Clear()
	a.changedBodies.Clear()
	a.bodiesWithoutCharacter.Clear()
	a.characterBodiesWithShape.Clear()
	a.bodiesToRecheck.Clear()

	// No check visits the rows that only the baseline has.
	for i := len(s.Shapes); i < len(baseline.State.Shapes); i++ {
		a.ChangedShapes.Add(int32(i))
	}
	for i := len(s.Contacts); i < len(baseline.State.Contacts); i++ {
		a.ChangedContacts.Add(int32(i))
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
