package scenes2d

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

// jointsByKind returns the first joint of each kind.
func jointsByKind(w *physics.World) map[physics.JointKind]physics.Joint {
	found := map[physics.JointKind]physics.Joint{}
	for id := range w.Joints() {
		if joint := w.Joint(id); found[joint.Kind()] == (physics.Joint{}) {
			found[joint.Kind()] = joint
		}
	}
	return found
}

func TestEveryKindOfJointIsShownAtWork(t *testing.T) {
	p := scenetest.Start(t, &Joints)
	w := p.World
	kinds := jointsByKind(p.World)
	if len(kinds) != 11 {
		t.Fatalf("%d kinds are shown", len(kinds))
	}
	ends := func(kind physics.JointKind) (physics.Body, physics.Body) {
		a, b := kinds[kind].Bodies()
		return w.Body(a), w.Body(b)
	}
	var ratchetAngle, ratchetMost, slid float32
	nearest := float32(10)
	for range 600 {
		scenetest.Check(t, p.Step(kit.Input{}, kit.Dt))
		if large, small := ends(physics.GearJoint); geom.Abs(small.Spin()+2*large.Spin()) > 0.01 {
			t.Fatalf("the gears spin at %v and %v", large.Spin(), small.Spin())
		}
		_, wheel := ends(physics.RatchetJoint)
		ratchetAngle += wheel.Spin() * kit.Dt
		ratchetMost = max(ratchetMost, ratchetAngle)
		if ratchetMost-ratchetAngle > 0.7 {
			t.Fatalf("the ratchet has gone back from %v to %v, more than a tooth", ratchetMost, ratchetAngle)
		}
		a, b := kinds[physics.PulleyJoint].WorldAnchors()
		groundA, groundB := kinds[physics.PulleyJoint].Grounds()
		if rope := a.Sub(groundA).Len() + b.Sub(groundB).Len(); geom.Abs(rope-4.4) > 0.05 {
			t.Fatalf("the rope is %v long", rope)
		}
		a, b = kinds[physics.PrismaticJoint].WorldAnchors()
		slid = max(slid, a.Sub(b).Len())
		left, right := ends(physics.FilterJoint)
		nearest = min(nearest, left.Position().Sub(right.Position()).Len())
	}
	if ratchetMost < 5 || geom.Abs(slid-sliderTravel) > 0.05 || nearest > 0.1 {
		t.Errorf("the ratchet turned %v rad, the slider went %v m, and the filtered balls came within %v m",
			ratchetMost, slid, nearest)
	}
}

func TestOnlyTheBreakableRodIsLostToTheScript(t *testing.T) {
	p := scenetest.Start(t, &Joints)
	all := p.World.Counters().Joints
	scenetest.Check(t, p.Run(1, breakableGrab-1))
	before := p.World.Counters().Joints
	scenetest.Check(t, p.Run(1, 60))
	if after := p.World.Counters().Joints; before != all || after != all-1 || len(jointsByKind(p.World)) != 11 {
		t.Errorf("of %d joints, %d are there before the pull and %d after", all, before, after)
	}
}
