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

// Scratch may remember nothing that the state does not. So each field of a world has one of
// three roles, and a field without one fails a test:
//
//   - What lasts from call to call is in keptScratch. It must equal that of a world which has been
//     rebuilt from the state.
//   - What each use writes before it reads is in transientScratch, and tests spoil it.
//   - What cannot reach a result is in notScratch.

// scratchCheck compares the field at a path in a used world and in its rebuilt copy.
type scratchCheck func(used, rebuilt *sim.Sim, path string) error

var keptScratch = map[string]scratchCheck{
	"hulls":              sameRows[collide.Convex](isLiveShape),
	"env.SolverBodies":   sameRows[lanes.SolverBody](isLiveBody),
	"env.AxisMasks":      sameRows[lanes.AxisMask](isLiveBody),
	"env.Velocities":     sameRows[lanes.Velocity](isStaticBody),
	"env.DeltaPositions": sameRows[lanes.DeltaPosition](isStaticBody),
	"env.DeltaRotations": sameRows[lanes.DeltaRotation](isStaticBody),
	"env.ContactInfos":   sameRows[lanes.ContactInfo](isLiveContact),
	"extents":            sameExtents,

	"shapesOf": sameMembers, "contactsOf": sameEdges, "jointsOf": sameEdges,
	"palette":         sameRows[uint32](func(*sim.Sim, int32) bool { return true }),
	"contacts.colors": sameRows[uint8](func(s *sim.Sim, i int32) bool { return isLiveContact(s, i) && s.Contacts[i].Count > 0 }),

	"awake": sameSet, "awakeJoints": sameSet, "locked": sameSet, "brittle": sameSet, "sensors": sameSet, "motors": sameSet,
	"contacts.free": sameSet, "contacts.sensing": sameSet, "contacts.watched": sameSet, "contacts.touching": sameSet,
	"contacts.bonded": sameSet, "contacts.solved": sameSet, "contacts.bouncy": sameSet, "contacts.rolling": sameSet,
	"contacts.conveying": sameSet, "contacts.choosy": sameSet, "contacts.passing": sameSet, "broad.unpaired": sameSet,
	"stopped": holdsStoppedBodies,

	// These are empty between calls.
	"doomed": sameSet, "islands.walked": sameSet, "islands.restless": sameSet,
	"islands.queue": sameRows[int32](func(*sim.Sim, int32) bool { return true }),

	"broad.static": sameTree, "broad.moving": sameTree, "broad.characters": sameTree,

	// These lists are made by a step, and a flag says when one is out of date.
	"env.ManifoldBatches":          listsWatchedContacts,
	"env.BodyBatches":              listsAwakeBodies,
	"solver.plan.contacts":         listsSolvedContacts,
	"solver.plan.pointConstraints": listsAwakeJoints,
	"solver.plan.scalarJoints":     listsAwakeJoints,
}

var transientScratch = []string{
	"spare", "env.Params", "dt", "outcomes", "soaked", "fast", "islands.suspects",
	"broad.pairs", "broad.found", "broad.met", "broad.partners", "broad.needed",
	"solver.shared.env.ContactBatches", "solver.shared.env.PointConstraintBatches", "solver.impacts", "fluid",
}

var notScratch = []string{
	"State", "env.Bodies", "env.Contacts", "env.Joints", // the state itself
	"Core", "Timings", "Pieces", "workers", "flow", "tasks", "env.Samples", "env.ContactBatches", "env.PointConstraintBatches",
	"auditor",                       // the tests of refusals hold it to what a fresh one says
	"changed", "contacts.rewatched", // the flags that the checks of the lists go by
	"solver", // but for the parts above: the rest is set by each solve, or only splits the work
}

func TestEveryFieldOfAWorldHasARoleInTheScratchCheck(t *testing.T) {
	var visit func(path string, typ reflect.Type)
	visit = func(path string, typ reflect.Type) {
		switch {
		case keptScratch[path] != nil || slices.Contains(transientScratch, path) || slices.Contains(notScratch, path):
		case typ.Kind() != reflect.Struct || typ == reflect.TypeFor[bitset.Set]():
			t.Errorf("the field %s is in none of keptScratch, transientScratch and notScratch", path)
		default:
			for field := range typ.Fields() {
				visit(strings.TrimPrefix(path+"."+field.Name, "."), field.Type)
			}
		}
	}
	visit("", reflect.TypeFor[sim.Sim]())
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

func isLiveBody(s *sim.Sim, i int32) bool    { return pool.LiveAt(s.Bodies, i) }
func isLiveShape(s *sim.Sim, i int32) bool   { return pool.LiveAt(s.Shapes, i) }
func isLiveContact(s *sim.Sim, i int32) bool { return int(i) < len(s.Contacts) && s.Contacts[i].Live() }
func isStaticBody(s *sim.Sim, i int32) bool {
	return isLiveBody(s, i) && s.Bodies[i].Type == state.Static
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
	for i := range int32(len(used.Bodies)) {
		if b := &used.Bodies[i]; b.Moved && !b.Awake() && !stopped.Has(i) {
			return fmt.Errorf("it lacks body %d", i)
		}
	}
	return nil
}

func sameMembers(used, rebuilt *sim.Sim, path string) error {
	ours, theirs := scratchAt[constraint.Members](used, path), scratchAt[constraint.Members](rebuilt, path)
	for owner := range int32(len(used.Bodies)) {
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

// sameExtents also checks a body's room. That only lets a step skip work, so any value will do that
// is no more than the room that its shapes have.
func sameExtents(used, rebuilt *sim.Sim, path string) error {
	ours, theirs := fieldAt(used, path), fieldAt(rebuilt, path)
	for i := range len(used.Bodies) {
		for field, value := range ours.Index(i).Fields() {
			other := theirs.Index(i).Field(field.Index[0])
			if used.Bodies[i].Live() && field.Name != "room" && math.Float64bits(value.Float()) != math.Float64bits(other.Float()) {
				return fmt.Errorf("body %d has the %s %v, and %v when rebuilt", i, field.Name, value, other)
			}
		}
	}
	for i := range int32(len(used.Shapes)) {
		if !isLiveShape(used, i) {
			continue
		}
		shape, tight := &used.Shapes[i], used.Bounds(i)
		spare := min(tight.Min.X-shape.FatAABB.Min.X, tight.Min.Y-shape.FatAABB.Min.Y, shape.FatAABB.Max.X-tight.Max.X, shape.FatAABB.Max.Y-tight.Max.Y)
		rounding := 1e-6 + 1e-15*math.Abs(tight.Min.X) + 1e-15*math.Abs(tight.Min.Y) // which each step takes from the room
		if room := ours.Index(int(shape.Body)).FieldByName("room").Float(); room > max(spare-tuning.SpeculativeDistance/2+rounding, 0) {
			return fmt.Errorf("body %d has the room %v, and its shape %d has %v to spare", shape.Body, room, i, spare)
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
	for i := range int32(len(used.Shapes)) {
		if !theirs.Has(i) {
			continue
		}
		for _, corner := range []geom.Pos{used.Shapes[i].FatAABB.Min, used.Shapes[i].FatAABB.Max} {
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

func listsWatchedContacts(used, rebuilt *sim.Sim, path string) error {
	if fieldAt(used, "contacts.rewatched").Bool() {
		return nil
	}
	var listed []int32
	for _, probe := range rowsAt[lanes.ManifoldBatch](used, path) {
		listed = appendLanes(listed, probe.Contact)
	}
	return sameList(listed, membersAt(rebuilt, "contacts.watched"))
}

// The checks of the solver's lists are for a world that is small enough to be one group.

func listsAwakeBodies(used, rebuilt *sim.Sim, path string) error {
	if fieldAt(used, "changed.Bodies").Bool() {
		return nil
	}
	var listed []int32
	for _, batch := range rowsAt[lanes.BodyBatch](used, path) {
		listed = appendLanes(listed, batch.Body)
	}
	return sameList(listed, membersAt(rebuilt, "awake"))
}

func listsSolvedContacts(used, rebuilt *sim.Sim, path string) error {
	if fieldAt(used, "changed.Contacts").Bool() {
		return nil
	}
	want := membersAt(rebuilt, "contacts.solved")
	slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(used.Contacts[a].Color, used.Contacts[b].Color) })
	return sameList(appendLanes(nil, rowsAt[lanes.Indices](used, path)...), want)
}

func listsAwakeJoints(used, rebuilt *sim.Sim, path string) error {
	if fieldAt(used, "changed.Joints").Bool() {
		return nil
	}
	want := membersAt(rebuilt, "awakeJoints")
	slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(used.Joints[a].Color, used.Joints[b].Color) })
	if strings.HasSuffix(path, "pointConstraints") {
		want = slices.DeleteFunc(want, func(i int32) bool { return !joint.UsesPointKernel(&used.Joints[i]) })
		return sameList(appendLanes(nil, rowsAt[lanes.Indices](used, path)...), want)
	}
	want = slices.DeleteFunc(want, func(i int32) bool { return !joint.HasScalarRows(&used.Joints[i]) })
	return sameList(rowsAt[int32](used, path), want)
}
