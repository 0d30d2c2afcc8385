// Package audit checks that a state whose fields are each in range is also consistent as a whole, so that
// stepping it is safe. A restore runs it on every snapshot, since a snapshot is untrusted. It writes
// nothing to the state, allocates only to report an error, and takes time in proportion to the state's size.
//
// A rollback restores a state that is much like the world's own. So a check is given a [Baseline], and
// skips the dear checks of what the two have in common.
package audit

import (
	"fmt"
	"iter"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// Auditor holds the scratch of the checks.
type Auditor struct {
	state    *state.State
	assets   *asset.Set // those of the state
	baseline Baseline

	changedBodies    bitset.Set // those that differ in something that scratch is derived from
	changedShapes    bitset.Set // the same, or their bodies do
	touchingContacts int        // counted only if ends are queued
	unledFollowers   int        // the followers among the contacts so far, less those that their leaders lead to
	chassis          bitset.Set // the bodies of the vehicles so far

	// These are for the checks of the constraint graph, in graph.go.
	bodiesToRecheck bitset.Set
	colorMasks      constraint.ColorMasks
	shapeNodes      []shapeNode   // by shape
	contactEdges    []contactEdge // by contact

	voxels *voxel.Store // of the state
	claims characterClaims

	sieve *workers.Sieve // nil unless it has workers

	// These are bound once, because binding a method allocates.
	digests iter.Seq[asset.Digest]
	routine struct{ body, shape, contact func(row int) bool }
}

// Baseline is a state that is known to be consistent, and its colliders.
type Baseline struct {
	State     *state.State
	Colliders []collide.Shape // by shape
}

// NoBaseline has no objects, so everything is checked.
var NoBaseline = Baseline{State: new(state.State)}

// New returns an auditor for states with at most so many rows.
func New(bodies, shapes, contacts int) *Auditor {
	a := &Auditor{
		changedShapes:   bitset.New(shapes),
		changedBodies:   bitset.New(bodies),
		bodiesToRecheck: bitset.New(bodies),
		chassis:         bitset.New(bodies),
		colorMasks:      make(constraint.ColorMasks, bodies),
		shapeNodes:      make([]shapeNode, shapes),
		contactEdges:    make([]contactEdge, contacts),
		claims:          newCharacterClaims(bodies),
	}
	a.digests = a.eachDigest
	return a
}

// Share has the checks use a pool's workers.
func (a *Auditor) Share(pool *workers.Pool) {
	if pool.Size() > 1 {
		a.sieve = workers.NewSieve(pool)
		a.routine.body = a.isRoutineBody
		a.routine.shape = a.isRoutineShape
		a.routine.contact = a.isRoutineContact
	}
}

// Check returns an error that wraps [fault.ErrFormat] and names the first broken structure, if there is one.
func (a *Auditor) Check(s *state.State, assets *asset.Set, baseline Baseline) error {
	a.reset(s, baseline)
	a.assets = assets

	// Each check relies on those before it.
	var first firstError
	first.table("Bodies", pool.Check(s.Bodies.Rows, &s.FreeBodies.Row))
	first.table("Shapes", pool.Check(s.Shapes.Rows, &s.FreeShapes.Row))
	first.table("Joints", pool.Check(s.Joints.Rows, &s.FreeJoints.Row))
	first.table("Volumes", pool.Check(s.Volumes.Rows, &s.FreeVolumes.Row))
	first.rows("Volumes", s.Volumes.Len(), func(i int32) error { return CheckVolume(&s.Volumes.At(i).VolumeSettings) })

	a.siftRows(&first, "Bodies", s.Bodies.Len(), a.routine.body, a.checkBody)
	a.checkGrids(&first)
	a.checkCharacters(&first)
	a.siftRows(&first, "Shapes", s.Shapes.Len(), a.routine.shape, a.checkShape)
	a.checkShapesOfCharacters(&first)
	a.checkSoftBodies(&first)
	if first.err == nil {
		first.table("Geometries", assets.CheckUsers(a.digests))
	}

	a.siftRows(&first, "Contacts", s.Contacts.Len(), a.routine.contact, a.checkContact)
	first.table("Contacts", a.checkEveryFollowerIsLed())
	first.rows("Joints", s.Joints.Len(), a.checkJoint)
	if first.err == nil && a.bodiesToRecheck.Len() > 0 {
		a.resetGraph()
		first.rows("Contacts", s.Contacts.Len(), a.checkContactInGraph)
		first.rows("Joints", s.Joints.Len(), a.checkJointInGraph)
		first.rows("Shapes", s.Shapes.Len(), a.checkNoDuplicateContacts)
	}

	a.checkVehicles(&first)

	first.rows("Events", s.Events.Len(), func(i int32) error { return a.checkPair(&s.Events.At(i).Pair) })
	first.rows("Hits", s.Hits.Len(), func(i int32) error { return a.checkPair(&s.Hits.At(i).Pair) })
	first.rows("Breaks", s.Breaks.Len(), a.checkBreak)
	if s.Queued.Len() > 0 {
		a.countTouchingContacts()
	}
	first.rows("Queued", s.Queued.Len(), a.checkQueuedEvent)
	return first.err
}

func (a *Auditor) reset(s *state.State, baseline Baseline) {
	a.state = s
	a.baseline = baseline
	a.unledFollowers = 0
	a.changedShapes.Clear()
	a.changedBodies.Clear()
	a.bodiesToRecheck.Clear()
	a.claims.reset()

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
			f.row(name, i, err)
		}
	}
}

func (f *firstError) row(name string, i int32, err error) {
	if f.err == nil && err != nil {
		f.err = fault.Malformed(fmt.Sprintf("%s[%d]", name, i), err)
	}
}

// siftRows is [firstError.rows] for a large table. The workers pass the routine rows: those that are sound, and
// of which the check would note nothing for later ones.
func (a *Auditor) siftRows(f *firstError, name string, count int, isRoutine func(row int) bool, check func(row int32) error) {
	const grain = 512 // rows
	if a.sieve == nil || f.err != nil {
		f.rows(name, count, check)
		return
	}
	a.sieve.Run(count, grain, isRoutine, func(i int) {
		if f.err == nil {
			f.row(name, int32(i), check(int32(i)))
		}
	})
}

// isUnit is given the square of a length.
func isUnit(square float32) bool { return square > 0.999 && square < 1.001 }
