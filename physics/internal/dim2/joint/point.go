package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// A point constraint holds anchor B on anchor A. Its two rows, along x and y, are solved together
// as a 2×2 block, in float64:
//
//	C  = d
//	Ċ  = vB + wB×rB − vA − wA×rA
//	λ' = massScale · (λ − K⁻¹·(Ċ + biasRate·C))

// pointConstraint is the two rows and their matrix K.
type pointConstraint struct {
	x, y          jacobian
	kxx, kxy, kyy float64
	// det is the determinant of K. It is 0 if K is too large to invert, and then the constraint
	// applies nothing.
	det float64
}

func (c *constraint) pointConstraint(armA, armB geom.Vec) pointConstraint {
	p := pointConstraint{x: linearRow(geom.Vec{X: 1}, armA, armB), y: linearRow(geom.Vec{Y: 1}, armA, armB)}
	p.kxx = c.invEffectiveMass(p.x, p.x)
	p.kxy = c.invEffectiveMass(p.x, p.y)
	p.kyy = c.invEffectiveMass(p.y, p.y)
	if max(p.kxx, p.kyy) <= tuning.MaxBlockTerm {
		// The true determinant is never below this bound, but cancellation can put the computed one there.
		invMass := float64(c.a.InvMass) + float64(c.b.InvMass)
		lowerBound := invMass * (p.kxx + p.kyy - invMass)
		p.det = max(float64(p.kxx*p.kyy)-float64(p.kxy*p.kxy), lowerBound)
	}
	return p
}

// impulseFor returns K⁻¹·(x, y), which is the impulse that gives the point that velocity.
func (p *pointConstraint) impulseFor(x, y float64) (impulseX, impulseY float64) {
	return (float64(p.kyy*x) - float64(p.kxy*y)) / p.det, (float64(p.kxx*y) - float64(p.kxy*x)) / p.det
}

// pointVelocityError returns the [velocityError] of both rows.
func (c *constraint) pointVelocityError(p *pointConstraint, separation geom.Vec, soft lanes.Softness) (x, y float64) {
	x = velocityError(c.speed(p.x), float64(separation.X), soft)
	y = velocityError(c.speed(p.y), float64(separation.Y), soft)
	return x, y
}

// softImpulse returns a soft row's new accumulated impulse. A rigid row would subtract all of the correction.
func softImpulse(accumulated float32, correction float64, soft lanes.Softness) float32 {
	return clampImpulse(float64(soft.MassScale) * (float64(accumulated) - correction))
}

// solvePoint does this pass over a point constraint, with an impulse of at most the given length.
func (c *constraint) solvePoint(p *pointConstraint, separation geom.Vec, soft lanes.Softness, maxImpulse float32) {
	accumulated := &c.joint.Impulse
	if c.isWarmStart() {
		c.applyImpulse(p.x, accumulated.X)
		c.applyImpulse(p.y, accumulated.Y)
		return
	}
	var impulse geom.Vec
	if p.det > 0 {
		x, y := p.impulseFor(c.pointVelocityError(p, separation, soft))
		impulse = geom.Vec{X: softImpulse(accumulated.X, x, soft), Y: softImpulse(accumulated.Y, y, soft)}
	}
	if length := impulse.Len(); length > maxImpulse {
		impulse = impulse.Scale(maxImpulse / length)
	}
	c.setImpulse(p.x, &accumulated.X, impulse.X)
	c.setImpulse(p.y, &accumulated.Y, impulse.Y)
}
