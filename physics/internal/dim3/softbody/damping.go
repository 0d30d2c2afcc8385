package softbody

import (
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// damp slows the changes of a soft body's shape over a step, and leaves its momentum and its angular momentum alone. It
// blends each velocity toward that of a rigid body with both (Müller and others, "Position Based Dynamics", 2007).
func (b *body) damp(dt float32) {
	if b.row.Damping == 0 {
		return
	}
	var sums rigidSums
	for i := range int32(len(b.Env.Points)) {
		sums.add(point.Vec(b.position(i)).Wide(), point.Vec(b.velocity(i)).Wide(), float64(1/b.mesh.InvMasses[i]))
	}
	center, rigid := sums.motion()
	b.damping = damping{center: center, rigid: rigid, blend: 1 - 1/(1+float32(dt*b.row.Damping))}
	b.shareBatches((*body).blendVelocities)
}

// damping is the motion of a soft body as a whole, and the share of it that each particle takes on.
type damping struct {
	center Vec
	rigid  motion
	blend  float32
}

// blendVelocities damps the particles in some batches.
func (b *body) blendVelocities(lo, hi int) {
	d := &b.damping
	first, end := b.particlesIn(lo, hi)
	for i := first; i < end; i++ {
		if b.Env.Points[i].InvMass > 0 {
			batch, lane := b.laneOf(i)
			blended := b.velocity(i).Lerp(d.rigid.at(b.position(i).Sub(d.center)), d.blend)
			batch.Velocity.Set(lane, point.Vec(state.Saturate(blended, tuning.MaxSpeed)))
		}
	}
}

// rigidSums is sums over particles, each term times the particle's mass. They are about the soft body's origin.
type rigidSums struct {
	mass                        float64
	position, velocity, angular point.Wide
	squares, products           point.Wide // of the coordinates; the products are yz, zx and xy
}

func (s *rigidSums) add(position, velocity point.Wide, mass float64) {
	s.mass += mass
	weighted := position.Scale(mass)
	s.position = s.position.Add(weighted)
	s.velocity = s.velocity.Add(velocity.Scale(mass))
	s.angular = s.angular.Add(weighted.Cross(velocity))
	s.squares = s.squares.Add(squaresOf(weighted, position))
	s.products = s.products.Add(productsOf(weighted, position))
}

func squaresOf(a, b point.Wide) point.Wide {
	return point.Wide{X: float64(a.X * b.X), Y: float64(a.Y * b.Y), Z: float64(a.Z * b.Z)}
}

func productsOf(a, b point.Wide) point.Wide {
	return point.Wide{X: float64(a.Y * b.Z), Y: float64(a.Z * b.X), Z: float64(a.X * b.Y)}
}

// motion returns the center of mass, and the motion of a rigid body with the same momenta.
func (s *rigidSums) motion() (Vec, motion) {
	center, velocity := s.position.Scale(1/s.mass), s.velocity.Scale(1/s.mass)
	angular := s.angular.Sub(s.position.Cross(velocity))
	squares, products := s.squares.Sub(squaresOf(s.position, center)), s.products.Sub(productsOf(s.position, center))

	// A straight rope has no moment about its own line, so each moment gets a little more. That also covers rounding.
	least := float64(1e-6*(s.squares.X+s.squares.Y+s.squares.Z)) + 1e-9
	x := point.Wide{X: squares.Y + squares.Z + least, Y: -products.Z, Z: -products.Y}
	y := point.Wide{X: -products.Z, Y: squares.Z + squares.X + least, Z: -products.X}
	z := point.Wide{X: -products.Y, Y: -products.X, Z: squares.X + squares.Y + least}
	spin := point.Wide{X: angular.Dot(y.Cross(z)), Y: angular.Dot(z.Cross(x)), Z: angular.Dot(x.Cross(y))}.Scale(1 / x.Dot(y.Cross(z)))
	return Vec(center.Narrow()), motion{Vec(velocity.Narrow()), Vec(spin.Narrow())}
}
