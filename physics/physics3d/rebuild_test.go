package physics3d_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/joint"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tree"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
	"github.com/retrace/retrace/physics/internal/enginetest/scratchtest"
	"github.com/retrace/retrace/physics/physics3d"
)

// Package scratchtest says what these roles mean.

var keptScratch = map[string]scratchtest.Check[sim.Sim]{
	"env.SolverBodies":   scratchtest.SameRows[lanes.SolverBody](isLiveBody),
	"env.Inertias":       scratchtest.SameRows[lanes.Inertia](isLiveBody),
	"env.Masses":         scratchtest.SameRows[lanes.Mass](isStaticBody),
	"env.Velocities":     scratchtest.SameRows[lanes.Motion](isStaticBody),
	"env.DeltaPositions": scratchtest.SameRows[lanes.Motion](isStaticBody),
	"env.DeltaRotations": scratchtest.SameRows[lanes.DeltaRotation](isStaticBody),
	"env.ContactInfos":   scratchtest.SameRows[lanes.ContactInfo](isLiveContact),

	"shapeCache.colliders": sameColliders,
	"shapeCache.byBody":    scratchtest.SameMembers[sim.Sim],
	"shapeCache.sensors":   sameSet,
	"shapeCache.voxels":    sameVoxels,

	"bodyCache.extents":  sameExtents,
	"bodyCache.awake":    sameSet,
	"bodyCache.uneven":   sameSet,
	"bodyCache.tumbling": sameCount,
	"bodyCache.stopped":  holdsStoppedBodies,

	"coloring.masks": scratchtest.SameRows[uint32](isAnyRow),

	"jointSet.byBody":    scratchtest.SameEdges[sim.Sim],
	"jointSet.awake":     sameSet,
	"jointSet.breakable": sameSet,
	"jointSet.motorized": sameSet,

	"contactSet.byShape":    scratchtest.SameEdges[sim.Sim],
	"contactSet.slots.free": sameSet,
	"contactSet.sensor":     sameSet,
	"contactSet.followers":  sameSet,
	"contactSet.awake":      sameSet,
	"contactSet.oneWay":     sameSet,
	"contactSet.passing":    sameSet,
	"contactSet.begun":      sameSet,
	"contactSet.touching":   sameSet,
	"contactSet.solved":     sameSet,
	"contactSet.colors":     scratchtest.SameRows[uint8](isBegunContact),
	"contactSet.bouncy":     sameSet,
	"contactSet.rolling":    sameSet,
	"contactSet.conveying":  sameSet,
	"contactSet.onBarrier":  sameSet,

	"vehicleSet.ofBody":   scratchtest.SameRows[int32](isAnyRow),
	"vehicleSet.chassis":  sameSet,
	"vehicleSet.byBody":   scratchtest.SameEdges[sim.Sim],
	"vehicleSet.grounded": sameSet,

	"broadPhase.static":   sameTree,
	"broadPhase.moving":   sameTree,
	"broadPhase.unpaired": sameSet,

	"broadPhase.kinematicSurfaces": sameSet,

	// These are empty between calls.
	"jointSet.pending":   sameSet,
	"contactSet.pending": sameSet,
	"islands.visited":    sameSet,
	"islands.blocked":    sameSet,
	"islands.queue":      scratchtest.SameRows[int32](isAnyRow),

	"continuous.sunk":       sameSet,
	"continuous.nearby":     sameSet,
	"continuous.toHoldBack": sameSet,

	"rebuilder.changedBodies":   sameSet,
	"rebuilder.droppedShapes":   sameSet,
	"rebuilder.droppedContacts": sameSet,
	"rebuilder.droppedJoints":   sameSet,
	"rebuilder.reshapedBodies":  sameSet,
	"rebuilder.movedShapes":     sameSet,
	"rebuilder.remadeContacts":  sameSet,

	// These lists are made by a step, and a flag says when one is stale.
	"env.ManifoldBatches":           listsAwakeContacts,
	"dynamics.solver.plan.Bodies":   listsAwakeBodies,
	"dynamics.solver.plan.Contacts": listsSolvedContacts,
	"dynamics.solver.plan.Joints":   listsAwakeJoints,
}

var transientScratch = []string{
	"spare",
	"env.Params", "env.BodyBatches",
	"contactSet.slots.needed",
	"islands.candidates",
	"forces.inBlast",
	"fragmenter.splitter", "fragmenter.struck", "fragmenter.shortage",
	"SoftStage.plans", "SoftStage.order", "SoftStage.paces", "SoftStage.fast", "SoftStage.near", "SoftStage.hasher", "SoftStage.dt",
	"SoftStage.solver.points", "SoftStage.solver.starts", "SoftStage.solver.notes", "SoftStage.solver.boxes", "SoftStage.solver.touches",
	"SoftStage.solver.batches", "SoftStage.solver.tetherBatches", "SoftStage.solver.probes", "SoftStage.solver.proxyOf",
	"pairFinder.pairs", "pairFinder.leavesMet", "pairFinder.partners",
	"narrowPhase.dt",
	"Buoyancy.submerged", "Buoyancy.drags", "Buoyancy.wetShares",
	"dynamics.solver.shared.Runner.Env.ContactBatches", "dynamics.solver.shared.jointMemory", "dynamics.solver.impacts",
	"continuous.outcomes", "continuous.surfaceTravel", "continuous.bodyTravel",
	"vehicles.fleet.rigs", "vehicles.fleet.wheels", "vehicles.fleet.supports", "vehicles.joined", "vehicles.dt",
	"finalizer.dt", "finalizer.followUps",
	"mover.moves", "mover.moveOfBody", "mover.crowd", "mover.crowdTravel", "mover.pushes", "mover.lastTouches",
	"sensors.fast", "sensors.crossed",
}

var notScratch = []string{
	// These are the state itself.
	"State", "env.Bodies", "env.Contacts", "contactSet.slots.table", "env.Joints", "shapeCache.assetOf",

	"Core", "Timings", "workers", "env.ContactBatches", "env.JointBatches",
	"pairFinder.tasks", "narrowPhase.tasks", "dynamics.tasks", "continuous.tasks", "finalizer.tasks",
	"Buoyancy.tasks",

	// A restore sets and clears the flag. Apart from the fields named above, the fleet is set by each step.
	"vehicleSet.stale", "vehicles.fleet", "vehicles.casting", "vehicles.tasks",
	// The rest of this solver is set by each step, but for the tethers, which each step compares with the state.
	"SoftStage.solver",

	// The tests of refusals hold the auditor to what a fresh one says.
	"auditor",
	// The checks of the lists go by these flags.
	"bodyCache.solverStale", "jointSet.solverStale", "contactSet.solverStale", "contactSet.narrowPhaseStale",
	// Apart from the fields named above, the solver is set by each solve, or only splits the work.
	"dynamics.solver",
}

var scratchRoles = scratchtest.Roles[sim.Sim]{Kept: keptScratch, Transient: transientScratch, NotScratch: notScratch}

func TestEveryFieldOfAWorldHasARoleInTheScratchCheck(t *testing.T) {
	scratchRoles.CheckEveryField(t, sim.Of(onEarth(t).World))
}

var specialWalks = flag.Uint64("special-walks", 24, "how many random walks with special numbers to try")

func TestScratchRemembersNothingThatTheStateDoesNot(t *testing.T) {
	scratchtest.Run(t, scratchtest.Subject{
		Start: func(t testing.TB, seed uint64) physics.AnyWorld {
			capacity := physics3d.Capacity{Bodies: 24, Shapes: 40, Contacts: 120, Joints: 10, GameBytes: 96}
			if seed%3 == 2 {
				capacity.Contacts = 20
			}
			if seed%8 == 3 {
				return startWithEveryJoint(t, capacity, seed).World
			}
			return newWalk(t, capacity, seed).World
		},
		Frame: func(t testing.TB, w physics.AnyWorld, random *rand.Rand, calls int) {
			walk := walker{testWorld: testWorld{w.(*physics3d.World), t}, rand: random}
			if w.StepCount() == 0 {
				walk.setEveryJointSetting()
			}
			if calls == 0 && w.StepCount() == 50 { // Only a long quiet period gets here.
				walk.calmDown()
			}
			walk.makeMoves(calls)
			walk.step()
		},
		Difference: func(used, rebuilt physics.AnyWorld) error {
			return scratchRoles.Difference(sim.Of(used), sim.Of(rebuilt))
		},
		Spoil: func(w physics.AnyWorld) { spoilScratch(sim.Of(w)) },
		Walks: *specialWalks,

		AboveZero: []string{sim.SetCharacterHeight.Name},
	})
}

// startWithEveryJoint starts a walk that has a joint of each kind. Random calls seldom both make a kind, such as
// a wheel, and set what only that kind has.
func startWithEveryJoint(t testing.TB, capacity physics3d.Capacity, seed uint64) walker {
	capacity.Joints += len(zeroJointDefs())
	w := newWalk(t, capacity, seed)
	w.rand = rand.New(rand.NewPCG(seed, 0))
	a := w.add(dynamicAt(-1, 3, 0), unitCube, physics3d.ShapeDef{})
	b := w.add(dynamicAt(1, 3, 0), unitCube, physics3d.ShapeDef{})
	for _, def := range w.jointDefs(a, b) {
		must(w.CreateJoint(def))
	}
	return w
}

// setEveryJointSetting makes each move that sets something of a joint, until a joint accepts it.
func (w walker) setEveryJointSetting() {
	if w.Counters().Joints == 0 {
		return
	}
	for _, m := range jointMoves {
		if !strings.HasPrefix(m.method, "Joint.Set") {
			continue
		}
		for refusals := jointTries; refusals == jointTries; {
			before := w.Counters().Misuses
			m.do(w)
			refusals = int(w.Counters().Misuses - before)
		}
	}
}

// spoilScratch fills with nonsense all the scratch that must be written before it is read.
func spoilScratch(s *sim.Sim) {
	scratchRoles.Spoil(s)
	env := scratchtest.At[lanes.Env](s, "env")
	for i := range int32(len(env.Velocities)) {
		if !isStaticBody(s, i) {
			scratchtest.SpoilBytes(schema.BytesOf(&env.Masses[i]))
			scratchtest.SpoilBytes(schema.BytesOf(&env.Velocities[i]))
			scratchtest.SpoilBytes(schema.BytesOf(&env.DeltaPositions[i]))
			scratchtest.SpoilBytes(schema.BytesOf(&env.DeltaRotations[i]))
		}
	}
}

var sameSet = scratchtest.SameSet[sim.Sim]

func sameCount(used, rebuilt *sim.Sim, path string) error {
	if ours, theirs := *scratchtest.At[int](used, path), *scratchtest.At[int](rebuilt, path); ours != theirs {
		return fmt.Errorf("it is %d, and %d when rebuilt", ours, theirs)
	}
	return nil
}

var address = regexp.MustCompile(`0x\w+`)

// sameColliders compares each with one made afresh on the world's own assets, since a collider points into those.
func sameColliders(used, _ *sim.Sim, path string) error {
	ours := scratchtest.RowsAt[collide.Shape](used, path)
	for i := range int32(used.Shapes.Len()) {
		if !isLiveShape(used, i) {
			continue
		}
		row := used.Shapes.At(i)
		var fresh collide.Shape
		fresh.Set(&row.Geometry, used.Asset(row.Digest), used.Bodies.At(row.Body).Center)
		if row.Kind == state.Voxels {
			fresh.SetVoxels(&row.Geometry, scratchtest.At[voxel.Store](used, "shapeCache.voxels").Of(i), used.Bodies.At(row.Body).Center)
		}
		if schema.SameBits(&ours[i], &fresh) {
			continue
		}
		// A checkpoint may have brought back another copy of the asset. The text tells the signs of zeros apart.
		text := func(s collide.Shape) string { return address.ReplaceAllString(fmt.Sprint(s), "") }
		if !reflect.DeepEqual(ours[i], fresh) || text(ours[i]) != text(fresh) {
			return fmt.Errorf("row %d is %+v, and %+v when rebuilt", i, ours[i], fresh)
		}
	}
	return nil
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
			if field.Name != "clearance" && fmt.Sprintf("%x", value) != fmt.Sprintf("%x", other) {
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
		margin := min(tight.Min.X-fat.Min.X, tight.Min.Y-fat.Min.Y, tight.Min.Z-fat.Min.Z, fat.Max.X-tight.Max.X, fat.Max.Y-tight.Max.Y, fat.Max.Z-tight.Max.Z)
		rounding := 1e-6 + 1e-15*(math.Abs(tight.Min.X)+math.Abs(tight.Min.Y)+math.Abs(tight.Min.Z)) // which each step takes from the clearance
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
		for _, corner := range []geom3d.Pos{used.Shapes.At(i).FatAABB.Min, used.Shapes.At(i).FatAABB.Max} {
			found := false
			ours.Query(geom3d.Bounds{Min: corner, Max: corner}, func(shape int32) { found = found || shape == i })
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
