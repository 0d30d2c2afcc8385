package physics_test

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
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

// Scratch may remember nothing that the state does not. So each field of a world and of its stages has
// one of three roles, and a field without one fails a test:
//
//   - What lasts from call to call is in keptScratch. It must equal that of a world which has been
//     rebuilt from the state.
//   - What each use writes before it reads is in transientScratch, and tests spoil it.
//   - What cannot reach a result is in notScratch.
//
// A stage's pointer to something that the world itself holds needs no role: it is checked where it is held.

// scratchCheck compares the field at a path in a used world and in its rebuilt copy.
type scratchCheck func(used, rebuilt *sim.Sim, path string) error

var keptScratch = map[string]scratchCheck{
	"env.SolverBodies":   sameRows[lanes.SolverBody](isLiveBody),
	"env.AxisMasks":      sameRows[lanes.AxisMask](isLiveBody),
	"env.Velocities":     sameRows[lanes.Velocity](isStaticBody),
	"env.DeltaPositions": sameRows[lanes.DeltaPosition](isStaticBody),
	"env.DeltaRotations": sameRows[lanes.DeltaRotation](isStaticBody),
	"env.ContactInfos":   sameRows[lanes.ContactInfo](isLiveContact),

	"shapeCache.convexes": sameRows[collide.Convex](isLiveShape),
	"shapeCache.byBody":   sameMembers,
	"shapeCache.sensors":  sameSet,

	"bodyCache.extents": sameExtents,
	"bodyCache.awake":   sameSet,
	"bodyCache.locked":  sameSet,
	"bodyCache.stopped": holdsStoppedBodies,

	"coloring.masks": sameRows[uint32](isAnyRow),

	"jointSet.byBody":    sameEdges,
	"jointSet.awake":     sameSet,
	"jointSet.breakable": sameSet,
	"jointSet.motorized": sameSet,

	"contactSet.byShape":   sameEdges,
	"contactSet.free":      sameSet,
	"contactSet.sensor":    sameSet,
	"contactSet.oneWay":    sameSet,
	"contactSet.passing":   sameSet,
	"contactSet.awake":     sameSet,
	"contactSet.begun":     sameSet,
	"contactSet.touching":  sameSet,
	"contactSet.solved":    sameSet,
	"contactSet.colors":    sameRows[uint8](isBegunContact),
	"contactSet.bouncy":    sameSet,
	"contactSet.rolling":   sameSet,
	"contactSet.conveying": sameSet,

	"broadPhase.static":     sameTree,
	"broadPhase.moving":     sameTree,
	"broadPhase.characters": sameTree,
	"broadPhase.unpaired":   sameSet,

	// These are empty between calls.
	"jointSet.pending":   sameSet,
	"contactSet.pending": sameSet,
	"islands.visited":    sameSet,
	"islands.blocked":    sameSet,
	"islands.queue":      sameRows[int32](isAnyRow),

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
	"env.Params",
	"contactSet.slotsNeeded",
	"islands.candidates",
	"forces.inBlast",
	"particles.solver",
	"pairFinder.pairs", "pairFinder.pairCount", "pairFinder.leavesMet", "pairFinder.partners",
	"narrowPhase.dt",
	"env.BodyBatches", "buoyancy.submerged", "buoyancy.drags",
	"dynamics.solver.shared.Runner.Env.ContactBatches", "dynamics.solver.shared.jointMemory", "dynamics.solver.impacts",
	"finalizer.dt", "finalizer.followUps",
	"sensors.fast", "sensors.crossed",
}

var notScratch = []string{
	// These are the state itself.
	"State", "env.Bodies", "env.Contacts", "env.Joints",

	"Core", "Timings", "Pieces", "workers", "env.Samples", "env.ContactBatches", "env.JointBatches",
	"tasks", "pairFinder.tasks", "narrowPhase.tasks", "dynamics.tasks", "finalizer.tasks",

	// The tests of refusals hold the auditor to what a fresh one says.
	"auditor",
	// The checks of the lists go by these flags.
	"bodyCache.solverStale", "jointSet.solverStale", "contactSet.solverStale", "contactSet.narrowPhaseStale",
	// Apart from the fields named above, the solver is set by each solve, or only splits the work.
	"dynamics.solver",
}

func hasRole(path string) bool {
	return keptScratch[path] != nil || slices.Contains(transientScratch, path) || slices.Contains(notScratch, path)
}

// A stage's pointer to a later stage is not excused, so this also holds that their dependencies point one way.
func TestEveryFieldOfAWorldHasARoleInTheScratchCheck(t *testing.T) {
	s := sim.Of(newTestWorld(t, physics.WorldDef{}).World)
	heldByWorld := map[uintptr]bool{}
	var visit func(path string, v reflect.Value)
	visit = func(path string, v reflect.Value) {
		switch {
		case hasRole(path):
		case v.Kind() == reflect.Pointer && heldByWorld[v.Pointer()]:
		case v.Kind() != reflect.Struct || v.Type() == reflect.TypeFor[bitset.Set]():
			t.Errorf("the field %s is in none of keptScratch, transientScratch and notScratch, and leads to no earlier stage", path)
		default:
			for field, value := range v.Fields() {
				visit(path+"."+field.Name, value)
			}
		}
	}
	for field, value := range reflect.ValueOf(s).Elem().Fields() {
		visit(field.Name, reflect.Indirect(value))
		if value.Kind() == reflect.Pointer && field.Name != "spare" {
			heldByWorld[value.Pointer()] = true
		}
	}
}

// scratchDifference rebuilds all scratch from the state, and says where the world's own differs.
// It also returns the rebuilt world.
func (w testWorld) scratchDifference() (testWorld, error) {
	rebuilt := w.clone()
	var differences []error
	for path, check := range keptScratch {
		if err := check(sim.Of(w.World), sim.Of(rebuilt.World), path); err != nil {
			differences = append(differences, fmt.Errorf("the scratch %s: %w", path, err))
		}
	}
	return rebuilt, errors.Join(differences...)
}

// fieldAt returns the field at a dotted path, exported or not. It follows pointers.
func fieldAt(s *sim.Sim, path string) reflect.Value {
	v := reflect.ValueOf(s).Elem()
	for name := range strings.SplitSeq(path, ".") {
		v = reflect.Indirect(unlocked(v.FieldByName(name)))
	}
	return v
}

// unlocked returns a field as if it were exported.
func unlocked(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

func scratchAt[T any](s *sim.Sim, path string) *T {
	return fieldAt(s, path).Addr().Convert(reflect.TypeFor[*T]()).Interface().(*T)
}

func rowsAt[T any](s *sim.Sim, path string) []T {
	return fieldAt(s, path).Convert(reflect.TypeFor[[]T]()).Interface().([]T)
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

// sameRows compares, bit for bit, the rows of a table that are in use.
func sameRows[T any](inUse func(*sim.Sim, int32) bool) scratchCheck {
	return func(used, rebuilt *sim.Sim, path string) error {
		ours, theirs := rowsAt[T](used, path), rowsAt[T](rebuilt, path)
		if len(ours) != len(theirs) {
			return fmt.Errorf("it has %d rows, and %d when rebuilt", len(ours), len(theirs))
		}
		for i := range int32(len(ours)) {
			if inUse(used, i) && !schema.SameBits(&ours[i], &theirs[i]) {
				return fmt.Errorf("row %d is %+v, and %+v when rebuilt", i, ours[i], theirs[i])
			}
		}
		return nil
	}
}

func sameList(ours, theirs []int32) error {
	if !slices.Equal(ours, theirs) {
		return fmt.Errorf("it holds %v, and the state calls for %v", ours, theirs)
	}
	return nil
}

func membersAt(s *sim.Sim, path string) []int32 {
	return slices.Collect(scratchAt[bitset.Set](s, path).All())
}

func sameSet(used, rebuilt *sim.Sim, path string) error {
	return sameList(membersAt(used, path), membersAt(rebuilt, path))
}

// holdsStoppedBodies allows more members, since those only cost a step some time.
func holdsStoppedBodies(used, _ *sim.Sim, path string) error {
	stopped := scratchAt[bitset.Set](used, path)
	for i := range int32(used.Bodies.Len()) {
		if b := used.Bodies.At(i); b.Moved && !b.Awake() && !stopped.Has(i) {
			return fmt.Errorf("it lacks body %d", i)
		}
	}
	return nil
}

func sameMembers(used, rebuilt *sim.Sim, path string) error {
	ours, theirs := scratchAt[constraint.Members](used, path), scratchAt[constraint.Members](rebuilt, path)
	for owner := range int32(used.Bodies.Len()) {
		if err := sameList(slices.Collect(ours.Of(owner)), slices.Collect(theirs.Of(owner))); err != nil {
			return fmt.Errorf("body %d: %w", owner, err)
		}
	}
	return nil
}

// sameEdges compares the edges at each node in any order, since no result may depend on theirs.
func sameEdges(used, rebuilt *sim.Sim, path string) error {
	sorted := func(edges iter.Seq2[int32, int32]) (pairs [][2]int32) {
		for edge, other := range edges {
			pairs = append(pairs, [2]int32{edge, other})
		}
		slices.SortFunc(pairs, func(a, b [2]int32) int { return cmp.Compare(a[0], b[0]) })
		return pairs
	}
	ours, theirs := scratchAt[constraint.Edges](used, path), scratchAt[constraint.Edges](rebuilt, path)
	for node := range int32(fieldAt(used, path+".nodes").Len()) {
		if a, b := sorted(ours.At(node)), sorted(theirs.At(node)); !slices.Equal(a, b) {
			return fmt.Errorf("node %d has the edges %v, and %v when rebuilt", node, a, b)
		}
	}
	return nil
}

// sameExtents compares the bodies' sizes bit for bit, and checks their clearances.
func sameExtents(used, rebuilt *sim.Sim, path string) error {
	ours, theirs := fieldAt(used, path), fieldAt(rebuilt, path)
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
	ours, theirs := scratchAt[tree.Tree](used, path), scratchAt[tree.Tree](rebuilt, path)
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

// appendLanes appends the rows of a batch, but for its spare lanes.
func appendLanes(list []int32, batches ...lanes.Indices) []int32 {
	for _, rows := range batches {
		list = append(list, slices.DeleteFunc(rows[:], func(row int32) bool { return row < 0 })...)
	}
	return list
}

func listsAwakeContacts(used, rebuilt *sim.Sim, path string) error {
	if fieldAt(used, "contactSet.narrowPhaseStale").Bool() {
		return nil
	}
	var listed []int32
	for _, batch := range rowsAt[lanes.ManifoldBatch](used, path) {
		listed = appendLanes(listed, batch.Contact)
	}
	return sameList(listed, membersAt(rebuilt, "contactSet.awake"))
}

// The checks of the solver's lists are for a world that is small enough to be one group.

func listsAwakeBodies(used, rebuilt *sim.Sim, path string) error {
	if fieldAt(used, "bodyCache.solverStale").Bool() {
		return nil
	}
	return sameList(appendLanes(nil, rowsAt[lanes.Indices](used, path)...), membersAt(rebuilt, "bodyCache.awake"))
}

func listsSolvedContacts(used, rebuilt *sim.Sim, path string) error {
	if fieldAt(used, "contactSet.solverStale").Bool() {
		return nil
	}
	want := membersAt(rebuilt, "contactSet.solved")
	slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(used.Contacts.At(a).Color, used.Contacts.At(b).Color) })
	return sameList(appendLanes(nil, rowsAt[lanes.Indices](used, path)...), want)
}

func listsAwakeJoints(used, rebuilt *sim.Sim, path string) error {
	if fieldAt(used, "jointSet.solverStale").Bool() {
		return nil
	}
	want := membersAt(rebuilt, "jointSet.awake")
	want = slices.DeleteFunc(want, func(i int32) bool { return joint.FormOf(used.Joints.At(i)) == joint.NoRows })
	slices.SortStableFunc(want, func(i, k int32) int {
		a, b := used.Joints.At(i), used.Joints.At(k)
		return cmp.Or(cmp.Compare(joint.FormOf(a), joint.FormOf(b)), cmp.Compare(a.Color, b.Color))
	})
	return sameList(appendLanes(nil, rowsAt[lanes.Indices](used, path)...), want)
}
