package solver

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// manyIslands returns a world that is worth splitting: one large island, and hundreds of small ones.
func manyIslands(t *testing.T, seed uint64, workerCount int) *world {
	r := rand.New(rand.NewPCG(seed, 0))
	w := newWorld(t, 5000, workerCount)
	w.addIsland(r, 1000)
	for len(w.env.Bodies) < 4000 {
		w.addIsland(r, 1+r.IntN(20))
	}
	return w
}

// usedLanes returns the indices in some batches, having checked that the spare lanes are as
// [lanes.Indices] says.
func usedLanes(t *testing.T, batches []lanes.Indices) (used []int32) {
	t.Helper()
	for i, batch := range batches {
		spare := slices.IndexFunc(batch[:], func(index int32) bool { return index < 0 })
		if spare < 0 {
			used = append(used, batch[:]...)
			continue
		}
		padded := batch
		padded.Pad(spare)
		if spare == 0 || batch != padded || i != len(batches)-1 {
			t.Fatalf("batch %d of %d is %v", i, len(batches), batch)
		}
		used = append(used, batch[:spare]...)
	}
	return used
}

func inColor(list []lanes.Indices, ranges *constraint.ColorRanges, color int) []lanes.Indices {
	start, batches := ranges.OfColor(color)
	return list[ranges.First+start:][:batches]
}

// expectSoundPlan checks a world's plan against its active set. Each body and constraint is in it
// once. A constraint is under its own color, and in the group of its dynamic bodies, so groups are
// whole islands. No dynamic body is twice in a color, except for the overflow color.
func expectSoundPlan(t *testing.T, w *world) {
	t.Helper()
	p := &w.solver.plan
	var bodies, contacts, joints []int32
	for g := range p.Groups {
		group := &p.Groups[g]
		var bodyBatches []lanes.Indices
		for i := range group.Bodies.Batches() {
			bodyBatches = append(bodyBatches, w.env.BodyBatches[group.Bodies.First+i].Body)
		}
		inGroup := map[int32]bool{ground: true}
		for _, body := range usedLanes(t, bodyBatches) {
			inGroup[body] = true
			bodies = append(bodies, body)
		}
		size := group.Bodies.Count

		for color := range constraint.ColorCount {
			taken := map[int32]bool{}
			expectFits := func(a, b int32, own uint8) {
				size++
				for _, body := range []int32{a, b} {
					switch {
					case int(own) != color:
						t.Fatalf("a constraint of color %d is planned in color %d", own, color)
					case !inGroup[body]:
						t.Fatalf("group %d has a constraint on body %d, which is in another", g, body)
					case taken[body] && body != ground && color != constraint.OverflowColor:
						t.Fatalf("body %d is twice in color %d", body, color)
					}
					taken[body] = true
				}
			}
			inSlotOrder := func(list []lanes.Indices, ranges *constraint.ColorRanges) []int32 {
				own := usedLanes(t, inColor(list, ranges, color))
				// The order within the overflow color affects results.
				if !slices.IsSorted(own) {
					t.Fatalf("color %d of group %d is not in slot order", color, g)
				}
				return own
			}
			for _, c := range inSlotOrder(p.Contacts, &group.Contacts) {
				expectFits(w.env.ContactInfos[c].BodyA, w.env.ContactInfos[c].BodyB, w.active.ContactColors[c])
				contacts = append(contacts, c)
			}
			for form := range joint.NoRows {
				for _, i := range inSlotOrder(p.Joints, &group.Joints[form]) {
					j := &w.env.Joints[i]
					if joint.FormOf(j) != form {
						t.Fatalf("a joint of form %d is planned in form %d", joint.FormOf(j), form)
					}
					expectFits(j.BodyA, j.BodyB, j.Color)
					joints = append(joints, i)
				}
			}
		}
		if g != constraint.SharedGroup && size > constraint.MaxGroupSize {
			t.Fatalf("the small group %d has the size %d", g, size)
		}
	}

	hasNoRows := func(j int32) bool { return joint.FormOf(&w.env.Joints[j]) == joint.NoRows }
	expectEachOnce := func(what string, got, want []int32) {
		if !slices.Equal(sorted(got), want) {
			t.Fatalf("the plan's %d %s are not the %d that are active", len(got), what, len(want))
		}
	}
	expectEachOnce("bodies", bodies, slices.Collect(w.active.Bodies.All()))
	expectEachOnce("contacts", contacts, slices.Collect(w.active.Contacts.All()))
	expectEachOnce("joints", joints, slices.DeleteFunc(slices.Collect(w.active.Joints.All()), hasNoRows))
}

func sorted(list []int32) []int32 { return slices.Sorted(slices.Values(list)) }

func TestThePlanOfASmallWorldFollowsItsChanges(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	w := newWorld(t, 1000, 1)
	for range 10 {
		w.addIsland(r, 1+r.IntN(90))
		w.step()
		expectSoundPlan(t, w)

		w.active.Contacts.Remove(r.Int32N(int32(len(w.env.Contacts))))
		w.active.Changed.Contacts = true
		w.step()
		expectSoundPlan(t, w)
	}
	if !w.solver.plan.Groups[constraint.SharedGroup].Contacts.Has(constraint.OverflowColor) {
		t.Error("the test never reached the overflow color")
	}
}

func TestManyIslandsAreSplitIntoGroupsOfWholeIslands(t *testing.T) {
	for seed := range uint64(3) {
		w := manyIslands(t, seed, 1)
		w.step()
		expectSoundPlan(t, w)
		p := &w.solver.plan
		if shared := p.Groups[constraint.SharedGroup].Bodies.Count; shared != 1000 || len(p.SmallGroups()) < 3 {
			t.Fatalf("the shared group has %d bodies, and there are %d small groups", shared, len(p.SmallGroups()))
		}

		// A contact alone can merge two islands, and so move bodies and joints to another group.
		w.addContact(1, int32(len(w.env.Bodies)-1))
		w.step()
		expectSoundPlan(t, w)
	}
}

func TestParticlesThatMayReachAnyBodyMergeTheGroupsAndRunOnceInEachSubstep(t *testing.T) {
	w := manyIslands(t, 0, 1)
	w.step()
	calls := 0
	w.active.Water.Particles = func() { calls++ }
	w.step()
	expectSoundPlan(t, w)
	if groups := len(w.solver.plan.Groups); groups != 1 || calls != substeps {
		t.Errorf("there are %d groups, and the particles ran %d times", groups, calls)
	}
}

func TestNeitherGroupsNorWorkersChangeAResult(t *testing.T) {
	results := func(workerCount int, particles func()) []byte {
		w := manyIslands(t, 0, workerCount)
		w.active.Water.Particles = particles
		w.run(3)
		e := &w.env
		return slices.Concat(schema.SliceBytes(e.Bodies), schema.SliceBytes(e.Contacts), schema.SliceBytes(e.Joints))
	}
	oneGroup := func() {} // particles that may reach any body keep the islands together
	want := results(1, oneGroup)
	if !bytes.Equal(results(1, nil), want) {
		t.Error("groups change the result")
	}
	if !bytes.Equal(results(2, oneGroup), want) {
		t.Error("sharing one group between two workers changes the result")
	}
	if !bytes.Equal(results(2, nil), want) {
		t.Error("groups on two workers change the result")
	}
}

func TestWaterLeavesInSmallGroupsTheIslandsThatNoParticleReaches(t *testing.T) {
	results := func(isReachKnown bool) (velocities []byte, groups int) {
		w := manyIslands(t, 0, 2)
		reached := bitset.New(len(w.env.Bodies))
		w.active.Water.Drag = func(e *lanes.Env, lo, hi int) {
			for _, batch := range e.BodyBatches[lo:hi] {
				for _, body := range batch.Body {
					if body >= 0 {
						e.Velocities[body].Angular *= 0.5
					}
				}
			}
		}
		// These particles hand each body that they reach the speed of the one before.
		w.active.Water.Particles = func() {
			speed := float32(1)
			for body := range reached.All() {
				velocity := &w.env.Velocities[body].Linear
				velocity.X, speed = speed, velocity.X
			}
		}
		if isReachKnown {
			w.active.Water.Reached = &reached
		}
		// The reach grows while the active set stays as it is.
		for _, body := range []int32{1500, 2500, 3500} {
			reached.Add(body)
			w.step()
			expectSoundPlan(t, w)
		}
		return schema.SliceBytes(w.env.Bodies), len(w.solver.plan.Groups)
	}
	want, _ := results(false)
	got, groups := results(true)
	if groups < 3 || !bytes.Equal(got, want) {
		t.Errorf("there are %d groups, and the result is that of one: %v", groups, bytes.Equal(got, want))
	}
}
