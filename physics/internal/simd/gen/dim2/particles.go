package dim2

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// The particle kernels sum over a particle's neighbors within the smoothing radius. With u the unit
// vector to a neighbor, and ′ marking what is the neighbor's:
//
//	q             = 1 − distance / radius
//	weight        = Σ q²
//	fabric        = Σ q·distance·u·uᵀ
//	n             = u + (correction + correction′)·u
//	closing       = (v − v′)·n
//	push          = min((pressure + pressure′)·q, max(maxPush + maxPushSlope·closing, 0))
//	velocity loss = Σ (push + damping·min(invWeight, invWeight′)·q²·closing)·n

// neighbor is where another particle lies, as seen from the one whose sums are being made.
type neighbor struct {
	offset   lang.Vec
	squares  lang.Vec // of the offset's components
	distance *lang.Value
	q        *lang.Value // 0 beyond the radius and past the window's end, which makes every term 0
}

func measureNeighbor(p *lang.Program) neighbor {
	along := func(axis string) *lang.Value { return p.Other(axis).Minus(p.Own(axis)).ToFloat() }
	var n neighbor
	n.offset = lang.Vec{X: along("X"), Y: along("Y")}
	n.squares = lang.Vec{X: n.offset.X.Times(n.offset.X), Y: n.offset.Y.Times(n.offset.Y)}
	squaredDistance := n.squares.X.Plus(n.squares.Y)
	p.SkipUnless(squaredDistance.Below(p.Constant(lanes.SmoothingRadius * lanes.SmoothingRadius)))
	n.distance = squaredDistance.Sqrt()
	n.q = p.Presence().Minus(n.distance.Times(p.Constant(1.0 / lanes.SmoothingRadius))).AtLeast(p.Constant(0))
	return n
}

// overDistance divides by the distance, or by one unit if the two particles coincide.
func (n neighbor) overDistance(v *lang.Value) *lang.Value {
	return v.Over(n.distance.AtLeast(v.Program().Constant(1)))
}

func sumWeights(p *lang.Program) {
	n := measureNeighbor(p)
	p.Sum("Weight", n.q.Times(n.q))
}

func sumWeightsAndFabric(p *lang.Program) {
	n := measureNeighbor(p)
	d := n.offset
	scale := n.overDistance(n.q)
	p.Sum("Weight", n.q.Times(n.q))
	p.Sum("Fabric.Trace", n.q.Times(n.distance))
	p.Sum("Fabric.Deviator.X", n.squares.X.Minus(n.squares.Y).Times(scale))
	p.Sum("Fabric.Deviator.Y", d.X.Plus(d.X).Times(d.Y).Times(scale))
}

func sumPressure(p *lang.Program) {
	n := measureNeighbor(p)
	// The offset is corrected before it is scaled, so that this need not wait for the square root.
	direction := corrected(p, n.offset).Times(n.overDistance(p.Constant(1)))
	relative := lang.Vec{X: p.Own("VX").Minus(p.Other("VX")), Y: p.Own("VY").Minus(p.Other("VY"))}
	closing := relative.Dot(direction)

	maxPush := p.Param("MaxPushSlope").Times(closing).Plus(p.Param("MaxPush")).AtLeast(p.Constant(0))
	push := ofBoth(p, "Pressure").Times(n.q).AtMost(maxPush)
	invWeight := p.Own("InvWeight").AtMost(p.Other("InvWeight"))
	damping := invWeight.Times(p.Param("Damping")).Times(n.q.Times(n.q))
	loss := direction.Times(push.Plus(damping.Times(closing)))
	p.Sum("VelocityLoss.X", loss.X)
	p.Sum("VelocityLoss.Y", loss.Y)
}

// ofBoth returns the sum of the particle's and the neighbor's entries of an array.
func ofBoth(p *lang.Program, array string) *lang.Value { return p.Own(array).Plus(p.Other(array)) }

// corrected returns the offset d between two particles, with the corrections of both applied.
func corrected(p *lang.Program, d lang.Vec) lang.Vec {
	xx := ofBoth(p, "CorrectionXX")
	stretched := lang.Vec{X: d.X.Plus(xx.Times(d.X)), Y: d.Y.Minus(xx.Times(d.Y))}
	xy := ofBoth(p, "CorrectionXY")
	return lang.Vec{X: stretched.X.Plus(xy.Times(d.Y)), Y: stretched.Y.Plus(xy.Times(d.X))}
}
