// Package audit checks that a state whose fields are each in range is also consistent as a whole, so that
// stepping it is safe. A restore runs it on every snapshot, since a snapshot is untrusted. It writes
// nothing to the state, allocates only to report an error, and takes time in proportion to the state's size.
//
// A rollback restores a state that is much like the world's own. So a check is given a [Baseline], and
// skips the dear checks of what the two have in common.
package audit

import (
	"iter"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/consistency"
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

	graph      consistency.Graph
	characters consistency.Characters

	voxels *voxel.Store // of the state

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
		changedShapes: bitset.New(shapes),
		changedBodies: bitset.New(bodies),
		chassis:       bitset.New(bodies),
		graph:         consistency.NewGraph(bodies, shapes, contacts),
		characters:    consistency.NewCharacters(bodies),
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
	var first consistency.FirstError
	first.Table("Bodies", pool.Check(s.Bodies.Rows, &s.FreeBodies.Row))
	first.Table("Shapes", pool.Check(s.Shapes.Rows, &s.FreeShapes.Row))
	first.Table("Joints", pool.Check(s.Joints.Rows, &s.FreeJoints.Row))
	first.Table("Volumes", pool.Check(s.Volumes.Rows, &s.FreeVolumes.Row))
	first.Rows("Volumes", s.Volumes.Len(), func(i int32) error { return CheckVolume(&s.Volumes.At(i).VolumeSettings) })

	a.siftRows(&first, "Bodies", s.Bodies.Len(), a.routine.body, a.checkBody)
	a.checkGrids(&first)
	a.checkCharacters(&first)
	a.siftRows(&first, "Shapes", s.Shapes.Len(), a.routine.shape, a.checkShape)
	a.checkShapesOfCharacters(&first)
	a.checkSoftBodies(&first)
	if first.Err == nil {
		first.Table("Geometries", assets.CheckUsers(a.digests))
	}

	a.siftRows(&first, "Contacts", s.Contacts.Len(), a.routine.contact, a.checkContact)
	first.Table("Contacts", a.checkEveryFollowerIsLed())
	first.Rows("Joints", s.Joints.Len(), a.checkJoint)
	a.checkGraph(&first)

	a.checkVehicles(&first)

	first.Rows("Events", s.Events.Len(), func(i int32) error { return a.checkPair(&s.Events.At(i).Pair) })
	first.Rows("Hits", s.Hits.Len(), func(i int32) error { return a.checkPair(&s.Hits.At(i).Pair) })
	first.Rows("Breaks", s.Breaks.Len(), a.checkBreak)
	if s.Queued.Len() > 0 {
		a.countTouchingContacts()
	}
	first.Rows("Queued", s.Queued.Len(), a.checkQueuedEvent)
	return first.Err
}

func (a *Auditor) reset(s *state.State, baseline Baseline) {
	a.state = s
	a.baseline = baseline
	a.unledFollowers = 0
	a.changedShapes.Clear()
	a.changedBodies.Clear()
	a.graph.Recheck.Clear()
	a.characters.Reset()

	// No check visits the rows that only the baseline has.
	for i := s.Shapes.Len(); i < baseline.State.Shapes.Len(); i++ {
		a.changedShapes.Add(int32(i))
	}
}

// siftRows is [consistency.FirstError.Rows] for a large table. The workers pass the routine rows: those that are sound, and
// of which the check would note nothing for later ones.
func (a *Auditor) siftRows(f *consistency.FirstError, name string, count int, isRoutine func(row int) bool, check func(row int32) error) {
	const grain = 512 // rows
	if a.sieve == nil || f.Err != nil {
		f.Rows(name, count, check)
		return
	}
	a.sieve.Run(count, grain, isRoutine, func(i int) {
		if f.Err == nil {
			f.Row(name, int32(i), check(int32(i)))
		}
	})
}
