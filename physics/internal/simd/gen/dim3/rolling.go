package dim3

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// Rolling resistance is three more rows of a contact, which most worlds never run. They share one effective
// mass, which is exact for balls and otherwise too small, so that the impulse settles against the spin:
//
//	speed     = wB − wA
//	|impulse| ≤ lever · the sum of the normal impulses

func prepareRolling(p *lang.Program) {
	contact := p.Load("Contact")
	p.Store("RollingLever", p.Gather("ContactInfos", contact, "RollingLever")[0])

	var k []value
	ofB := invInertiaOf(p, "B").entries()
	for i, ofA := range invInertiaOf(p, "A").entries() {
		k = append(k, ofA.Plus(ofB[i]).Abs())
	}
	// No eigenvalue exceeds the largest sum of a row's magnitudes.
	m := symmetricOf(k)
	largest := sum(m.xx, m.xy, m.xz).AtLeast(sum(m.xy, m.yy, m.yz)).AtLeast(sum(m.xz, m.yz, m.zz))
	p.Store("RollingMass", inverseOrZero(largest))
	p.StoreVec3("RollingImpulse", p.GatherVec3("Contacts", contact, "Rolling").Times(p.Param("WarmStartScale")).Clamp(limit.Impulse))
}

func gatherSpins(p *lang.Program) *pair {
	spinOf := func(side string) motion { return motion{angular: p.GatherVec3("Velocities", p.Load(side), "Angular")} }
	return &pair{p, spinOf("A"), spinOf("B")}
}

// finishRolling applies an angular impulse, and writes both spins back.
func (b *pair) finishRolling(impulse vec) {
	b.applyAngular(impulse, impulse)
	b.p.ScatterVec3("Velocities", b.p.Load("A"), "Angular", b.a.angular.Clamp(limit.Speed))
	b.p.ScatterVec3("Velocities", b.p.Load("B"), "Angular", b.b.angular.Clamp(limit.Speed))
}

func warmStartRolling(p *lang.Program) { gatherSpins(p).finishRolling(p.LoadVec3("RollingImpulse")) }

func solveRolling(p *lang.Program) {
	const longest = 1e18 // past the range of impulses, and still safe to square
	bodies := gatherSpins(p)
	old := p.LoadVec3("RollingImpulse")
	normal := loadImpulses(p)
	bound := sum(normal[:]...).Times(p.Load("RollingLever")).AtMost(p.Constant(limit.Impulse))
	impulse := old.Minus(bodies.b.angular.Minus(bodies.a.angular).Times(p.Load("RollingMass"))).Clamp(longest)
	impulse = impulse.Times(shareWithin(impulse.Length(), bound)).Clamp(limit.Impulse)
	change := impulse.Minus(old)
	p.StoreVec3("RollingImpulse", impulse)
	bodies.finishRolling(change)
}

// storeRolling writes the twist again too, because a scatter moves four fields at a time.
func storeRolling(p *lang.Program) {
	impulse := p.LoadVec3("RollingImpulse")
	fields := []string{"Twist", "Rolling.X", "Rolling.Y", "Rolling.Z"}
	p.Scatter("Contacts", p.Load("Contact"), fields, p.Load("FrictionImpulses[2]"), impulse.X, impulse.Y, impulse.Z)
}
