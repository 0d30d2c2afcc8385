package physics_test

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/dim2/fluid"
	"github.com/retrace/retrace/physics/internal/enginetest/scratchtest"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tree"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// Package scratchtest says what these roles mean.

type scratchCheck = scratchtest.Check[sim.Sim]

var keptScratch = map[string]scratchCheck{
	"env.SolverBodies":   scratchtest.SameRows[lanes.SolverBody](isLiveBody),
	"env.AxisMasks":      scratchtest.SameRows[lanes.AxisMask](isLiveBody),
	"env.Velocities":     scratchtest.SameRows[lanes.Velocity](isStaticBody),
	"env.DeltaPositions": scratchtest.SameRows[lanes.DeltaPosition](isStaticBody),
	"env.DeltaRotations": scratchtest.SameRows[lanes.DeltaRotation](isStaticBody),
	"env.ContactInfos":   scratchtest.SameRows[lanes.ContactInfo](isLiveContact),

	"shapeCache.convexes": scratchtest.SameRows[collide.Convex](isLiveShape),
	"shapeCache.byBody":   scratchtest.SameMembers[sim.Sim],
	"shapeCache.sensors":  scratchtest.SameSet[sim.Sim],

	"bodyCache.extents": sameExtents,
	"bodyCache.awake":   scratchtest.SameSet[sim.Sim],
	"bodyCache.locked":  scratchtest.SameSet[sim.Sim],
	"bodyCache.stopped": holdsStoppedBodies,

	"coloring.masks": scratchtest.SameRows[uint32](isAnyRow),

	"jointSet.byBody":    scratchtest.SameEdges[sim.Sim],
	"jointSet.awake":     scratchtest.SameSet[sim.Sim],
	"jointSet.breakable": scratchtest.SameSet[sim.Sim],
	"jointSet.motorized": scratchtest.SameSet[sim.Sim],

	"contactSet.byShape":    scratchtest.SameEdges[sim.Sim],
	"contactSet.slots.free": scratchtest.SameSet[sim.Sim],
	"contactSet.sensor":     scratchtest.SameSet[sim.Sim],
	"contactSet.oneWay":     scratchtest.SameSet[sim.Sim],
	"contactSet.passing":    scratchtest.SameSet[sim.Sim],
	"contactSet.awake":      scratchtest.SameSet[sim.Sim],
	"contactSet.begun":      scratchtest.SameSet[sim.Sim],
	"contactSet.touching":   scratchtest.SameSet[sim.Sim],
	"contactSet.solved":     scratchtest.SameSet[sim.Sim],
	"contactSet.colors":     scratchtest.SameRows[uint8](isBegunContact),
	"contactSet.bouncy":     scratchtest.SameSet[sim.Sim],
	"contactSet.rolling":    scratchtest.SameSet[sim.Sim],
	"contactSet.conveying":  scratchtest.SameSet[sim.Sim],

	"broadPhase.static":     sameTree,
	"broadPhase.moving":     sameTree,
	"broadPhase.characters": sameTree,
	"broadPhase.unpaired":   scratchtest.SameSet[sim.Sim],

	// These are empty between calls.
	"jointSet.pending":   scratchtest.SameSet[sim.Sim],
	"contactSet.pending": scratchtest.SameSet[sim.Sim],
	"islands.visited":    scratchtest.SameSet[sim.Sim],
	"islands.blocked":    scratchtest.SameSet[sim.Sim],
	"islands.queue":      scratchtest.SameRows[int32](isAnyRow),

	"rebuilder.changedBodies":   scratchtest.SameSet[sim.Sim],
	"rebuilder.droppedShapes":   scratchtest.SameSet[sim.Sim],
	"rebuilder.droppedContacts": scratchtest.SameSet[sim.Sim],
	"rebuilder.droppedJoints":   scratchtest.SameSet[sim.Sim],
	"rebuilder.reshapedBodies":  scratchtest.SameSet[sim.Sim],
	"rebuilder.movedShapes":     scratchtest.SameSet[sim.Sim],
	"rebuilder.remadeContacts":  scratchtest.SameSet[sim.Sim],

	// These lists are made by a step, and a flag says when one is stale.
	"env.ManifoldBatches":           listsAwakeContacts,
	"dynamics.solver.plan.Bodies":   listsAwakeBodies,
	"dynamics.solver.plan.Contacts": listsSolvedContacts,
	"dynamics.solver.plan.Joints":   listsAwakeJoints,
}

var transientScratch = []string{
	"spare",
	"env.Params",
	"contactSet.slots.needed",
	"islands.candidates",
	"forces.inBlast",
	"particles.solver",
	"pairFinder.pairs", "pairFinder.leavesMet", "pairFinder.partners",
	"narrowPhase.dt",
	"env.BodyBatches", "Buoyancy.submerged", "Buoyancy.drags",
	"dynamics.solver.shared.Runner.Env.ContactBatches", "dynamics.solver.shared.jointMemory", "dynamics.solver.impacts",
	"finalizer.dt", "finalizer.followUps",
	"sensors.fast", "sensors.crossed",
	"mover.moves", "mover.moveOfBody", "mover.crowd", "mover.crowdTravel", "mover.pushes", "mover.lastTouches",
}

var notScratch = []string{
	// These are the state itself.
	"State", "env.Bodies", "env.Contacts", "contactSet.slots.table", "env.Joints",

	"Core", "Timings", "Pieces", "workers", "env.Samples", "env.ContactBatches", "env.JointBatches",
	"tasks", "pairFinder.tasks", "narrowPhase.tasks", "dynamics.tasks", "finalizer.tasks",

	// The tests of refusals hold the auditor to what a fresh one says.
	"auditor",
	// The checks of the lists go by these flags.
	"bodyCache.solverStale", "jointSet.solverStale", "contactSet.solverStale", "contactSet.narrowPhaseStale",
	// Apart from the fields named above, the solver is set by each solve, or only splits the work.
	"dynamics.solver",
}

var scratchRoles = scratchtest.Roles[sim.Sim]{
	Kept: keptScratch, Transient: transientScratch, NotScratch: notScratch,
	Borrowed: []reflect.Type{reflect.TypeFor[fluid.Colliders]()},
}

func TestEveryFieldOfAWorldHasARoleInTheScratchCheck(t *testing.T) {
	scratchRoles.CheckEveryField(t, sim.Of(newTestWorld(t, physics.WorldDef{}).World))
}

// spoilScratch fills with nonsense all the scratch that must be written before it is read.
func spoilScratch(s *sim.Sim) {
	scratchRoles.Spoil(s)
	env := scratchtest.At[lanes.Env](s, "env")
	for i := range int32(len(env.Velocities)) {
		if !isStaticBody(s, i) {
			scratchtest.SpoilBytes(schema.BytesOf(&env.Velocities[i]))
			scratchtest.SpoilBytes(schema.BytesOf(&env.DeltaPositions[i]))
			scratchtest.SpoilBytes(schema.BytesOf(&env.DeltaRotations[i]))
		}
	}
}

func isAnyRow(*sim.Sim, int32) bool        { return true }
func isLiveBody(s *sim.Sim, i int32) bool  { return pool.LiveAt(s.Bodies.Rows, i) }
func isLiveShape(s *sim.Sim, i int32) bool { return pool.LiveAt(s.Shapes.Rows, i) }
func isLiveContact(s *sim.Sim, i int32) bool {
	return int(i) < s.Contacts.Len() && s.Contacts.At(i).Live()
}

func isBegunContact(s *sim.Sim, i int32) bool {
	return isLiveContact(s, i) && s.Contacts.At(i).Count > 0
}

func isStaticBody(s *sim.Sim, i int32) bool {
	return isLiveBody(s, i) && s.Bodies.At(i).Type == state.Static
}

// holdsStoppedBodies allows more members, since those only cost a step some time.
func holdsStoppedBodies(used, _ *sim.Sim, path string) error {
	stopped := scratchtest.At[bitset.Set](used, path)
	for i := range int32(used.Bodies.Len()) {
		if b := used.Bodies.At(i); b.Moved && !b.Awake() && !stopped.Has(i) {
			return fmt.Errorf("it lacks body %d", i)
		}
	}
	return nil
}

// sameExtents compares the bodies' sizes bit for bit, and checks their clearances.
func sameExtents(used, rebuilt *sim.Sim, path string) error {
	ours, theirs := scratchtest.FieldAt(used, path), scratchtest.FieldAt(rebuilt, path)
	for i := range used.Bodies.Len() {
		if !used.Bodies.Rows[i].Live() {
			continue
		}
		for field, value := range ours.Index(i).Fields() {
			other := theirs.Index(i).Field(field.Index[0])
			if field.Name != "clearance" && math.Float64bits(value.Float()) != math.Float64bits(other.Float()) {
				return fmt.Errorf("body %d has the %s %v, and %v when rebuilt", i, field.Name, value, other)
			}
		}
	}
	return checkClearances(used, ours)
}

// checkClearances allows a body any clearance that is no more than its shapes have, since that only
// lets a step skip work.
func checkClearances(s *sim.Sim, extents reflect.Value) error {
	for i := range int32(s.Shapes.Len()) {
		if !isLiveShape(s, i) {
			continue
		}
		body := s.Shapes.At(i).Body
		fat, tight := s.Shapes.At(i).FatAABB, s.Queries.AABB(i)
		margin := min(tight.Min.X-fat.Min.X, tight.Min.Y-fat.Min.Y, fat.Max.X-tight.Max.X, fat.Max.Y-tight.Max.Y)
		rounding := 1e-6 + 1e-15*math.Abs(tight.Min.X) + 1e-15*math.Abs(tight.Min.Y) // which each step takes from the clearance
		clearance := extents.Index(int(body)).FieldByName("clearance").Float()
		if clearance > max(margin-tuning.SpeculativeDistance/2+rounding, 0) {
			return fmt.Errorf("body %d has the clearance %v, and its shape %d has a margin of %v", body, clearance, i, margin)
		}
	}
	return nil
}

// sameTree compares what a tree holds and finds. Its form may depend on history.
func sameTree(used, rebuilt *sim.Sim, path string) error {
	ours, theirs := scratchtest.At[tree.Tree](used, path), scratchtest.At[tree.Tree](rebuilt, path)
	if ours.Len() != theirs.Len() || ours.MovedLeaves() != 0 {
		return fmt.Errorf("it has %d shapes, and %d when rebuilt; %d leaves wait for a search", ours.Len(), theirs.Len(), ours.MovedLeaves())
	}
	for i := range int32(used.Shapes.Len()) {
		if !theirs.Has(i) {
			continue
		}
		for _, corner := range []geom.Pos{used.Shapes.At(i).FatAABB.Min, used.Shapes.At(i).FatAABB.Max} {
			found := false
			ours.Query(geom.Bounds{Min: corner, Max: corner}, func(shape int32) { found = found || shape == i })
			if !found {
				return fmt.Errorf("it does not find shape %d at %v", i, corner)
			}
		}
	}
	return nil
}

func listsAwakeContacts(used, rebuilt *sim.Sim, path string) error {
	if scratchtest.FieldAt(used, "contactSet.narrowPhaseStale").Bool() {
		return nil
	}
	var listed []int32
	for _, batch := range scratchtest.RowsAt[lanes.ManifoldBatch](used, path) {
		listed = scratchtest.AppendLanes(listed, batch.Contact)
	}
	return scratchtest.SameList(listed, scratchtest.MembersAt(rebuilt, "contactSet.awake"))
}

// The checks of the solver's lists are for a world that is small enough to be one group.

func listsAwakeBodies(used, rebuilt *sim.Sim, path string) error {
	if scratchtest.FieldAt(used, "bodyCache.solverStale").Bool() {
		return nil
	}
	return scratchtest.SameList(scratchtest.AppendLanes(nil, scratchtest.RowsAt[lanes.Indices](used, path)...), scratchtest.MembersAt(rebuilt, "bodyCache.awake"))
}

func listsSolvedContacts(used, rebuilt *sim.Sim, path string) error {
	if scratchtest.FieldAt(used, "contactSet.solverStale").Bool() {
		return nil
	}
	want := scratchtest.MembersAt(rebuilt, "contactSet.solved")
	slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(used.Contacts.At(a).Color, used.Contacts.At(b).Color) })
	return scratchtest.SameList(scratchtest.AppendLanes(nil, scratchtest.RowsAt[lanes.Indices](used, path)...), want)
}

func listsAwakeJoints(used, rebuilt *sim.Sim, path string) error {
	if scratchtest.FieldAt(used, "jointSet.solverStale").Bool() {
		return nil
	}
	want := scratchtest.MembersAt(rebuilt, "jointSet.awake")
	want = slices.DeleteFunc(want, func(i int32) bool { return joint.FormOf(used.Joints.At(i)) == joint.NoRows })
	slices.SortStableFunc(want, func(i, k int32) int {
		a, b := used.Joints.At(i), used.Joints.At(k)
		return cmp.Or(cmp.Compare(joint.FormOf(a), joint.FormOf(b)), cmp.Compare(a.Color, b.Color))
	})
	return scratchtest.SameList(scratchtest.AppendLanes(nil, scratchtest.RowsAt[lanes.Indices](used, path)...), want)
}
