package stage

import (
	"errors"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bvh"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// scatter adds solid balls and sensors of all three trees to a square, and joins some that are near each other.
func (f *fixture) scatter(count int) {
	for range count {
		row := state.Body{Position: geom.Pos{X: 20 * f.random.Float64(), Y: 20 * f.random.Float64()}}
		row.Type = state.BodyType(f.random.IntN(3))
		row.Character = row.Type == state.Kinematic && f.oneIn(2)
		ball := f.addBall(row)
		f.Shapes.At(ball).Sensor = !row.Character && f.oneIn(5)
	}
	for f.Joints.Len() < cap(f.Joints.Rows) {
		a, b := f.anyBody(), f.anyBody()
		if a != b && f.Shapes.At(a).FatAABB.Overlaps(f.Shapes.At(b).FatAABB) {
			f.joints.Add(a, b, &state.JointSettings{Kind: state.Revolute, CollideConnected: f.oneIn(2)})
		}
	}
}

// jiggle moves some bodies by up to half a meter along each axis: static ones as a call would, and
// the others as a step would.
func (f *fixture) jiggle() {
	for body := range int32(f.Bodies.Len()) {
		if f.Bodies.At(body).Type == state.Static && f.oneIn(3) {
			f.nudge(body)
			f.broadPhase.Place(body)
		}
	}
	f.broadPhase.Commit()

	for body := range int32(f.Bodies.Len()) {
		row := f.Bodies.At(body)
		if row.Type == state.Static || f.oneIn(3) {
			continue
		}
		f.nudge(body)
		enlarged := f.bodies.enlargeAABBs(body)
		switch {
		case enlarged && row.Character:
			f.broadPhase.MoveCharacter(body)
		case enlarged:
			f.broadPhase.moveBody(body)
		}
	}
	f.broadPhase.moving.Refit()
	f.broadPhase.RefitCharacters()
}

func (f *fixture) nudge(body int32) {
	row := f.Bodies.At(body)
	row.Position = row.Position.Add(geom.Vec{X: f.random.Float32() - 0.5, Y: f.random.Float32() - 0.5})
	f.bodies.Update(body)
}

// mayTouch states the rule for two balls without asking the engine. Solid ones need a dynamic body.
// A sensor notices a solid ball, if either can move.
func (f *fixture) mayTouch(a, b int32) bool {
	typeA, typeB := f.Bodies.At(a).Type, f.Bodies.At(b).Type
	switch {
	case f.Shapes.At(a).Sensor != f.Shapes.At(b).Sensor:
		return typeA != state.Static || typeB != state.Static
	case f.Shapes.At(a).Sensor:
		return false
	}
	return typeA == state.Dynamic || typeB == state.Dynamic
}

// missingPairs tries all pairs of balls, and returns in slot order those that lack a contact.
func (f *fixture) missingPairs() (missing []bvh.Pair) {
	settled := map[bvh.Pair]bool{}
	for _, c := range f.Contacts.Rows {
		settled[bvh.PairOf(c.ShapeA, c.ShapeB)] = true
	}
	for _, j := range f.Joints.Rows {
		if !j.CollideConnected {
			settled[bvh.PairOf(j.BodyA, j.BodyB)] = true
		}
	}
	for a := range int32(f.Shapes.Len()) {
		for b := a + 1; int(b) < f.Shapes.Len(); b++ {
			if f.mayTouch(a, b) && f.Shapes.At(a).FatAABB.Overlaps(f.Shapes.At(b).FatAABB) && !settled[bvh.PairOf(a, b)] {
				missing = append(missing, bvh.PairOf(a, b))
			}
		}
	}
	return missing
}

// pairsFrom returns the shapes of the contacts from a slot on.
func (f *fixture) pairsFrom(slot int) (pairs []bvh.Pair) {
	for _, c := range f.Contacts.Rows[slot:] {
		pairs = append(pairs, bvh.PairOf(c.ShapeA, c.ShapeB))
	}
	return pairs
}

func TestASearchAddsJustTheMissingPairsInSlotOrder(t *testing.T) {
	const balls = 500
	for seed := range uint64(5) {
		f := newFixture(t, seed, state.Capacity{Bodies: balls, Shapes: balls, Characters: balls, Contacts: 20 * balls, Joints: 50})
		f.scatter(balls)
		for round := range 8 {
			want := f.missingPairs()
			before := f.Contacts.Len()
			f.pairFinder.FindPairs()
			if got := f.pairsFrom(before); len(want) == 0 || !slices.Equal(got, want) {
				t.Fatalf("seed %d, round %d: the search added %d pairs, which are not the %d that were missing", seed, round, len(got), len(want))
			}
			f.broadPhase.RebuildDegradedTrees()
			f.jiggle()
		}
	}
}

func TestPairsThatDoNotFitWaitForFreeSlots(t *testing.T) {
	const balls, slots = 200, 40
	f := newFixture(t, 1, state.Capacity{Bodies: balls, Shapes: balls, Characters: balls, Contacts: slots})
	f.scatter(balls)
	all := f.missingPairs()
	f.pairFinder.FindPairs()
	if overflow, _ := errors.AsType[*fault.Capacity](f.contacts.Overflow()); overflow == nil || overflow.Need != len(all) {
		t.Errorf("the search reports %v for %d pairs", f.contacts.Overflow(), len(all))
	}
	if got := f.pairsFrom(0); !slices.Equal(got, all[:slots]) {
		t.Fatalf("the slots hold %x, and the lowest pairs are %x", got, all[:slots])
	}

	// Nothing moves, so only the marks on the shapes can lead the next search to the other pairs.
	for _, pair := range all[slots:] {
		if a, b := pair.Items(); !f.Shapes.At(a).Unpaired && !f.Shapes.At(b).Unpaired {
			t.Fatalf("shapes %d and %d lack a contact, and neither is marked", a, b)
		}
	}
	f.contacts.remove(0)
	f.pairFinder.FindPairs()
	if !f.contacts.slots.IsFull() {
		t.Error("a free slot was left empty")
	}
}
