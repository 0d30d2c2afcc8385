package fluid

import (
	"math"
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file adds the forces of particles that are not plain water: viscosity, surface tension, the
// contact of powder's grains, and the ties of soft bodies.
//
// A behavior acts between two particles that both have it. Those that they share split one budget of
// stiffness, so that any mix is stable.

const (
	grainDamping = 0.14
	grainRange   = 1.1   // in spacings
	grainCling   = 0.007 // the stretch, in spacings, past which a grain's spring pulls no harder
	// crushPressure is the share of the full pressure that powder does not feel.
	crushPressure = 0.2
	tieDamping    = 0.12
)

// restDirections are the directions of a particle's ties at rest.
var restDirections = [state.Sides]geom.Vec{
	{X: 1}, {X: 0.5, Y: rowPitch}, {X: -0.5, Y: rowPitch}, {X: -1}, {X: -0.5, Y: -rowPitch}, {X: 0.5, Y: -rowPitch},
}

// budgetShares gives, for each set of behaviors, the share of the budget that one of them gets.
var budgetShares = func() (shares [256]float32) {
	for kinds := range shares {
		shares[kinds] = 1 / float32(max(bits.OnesCount(uint(kinds)), 1))
	}
	return shares
}()

// prepareBehaviors works out, in the first pass, what a particle's neighbors will read in the second.
func (f *Solver) prepareBehaviors(first, end int) {
	for place := first; place < end; place++ {
		if f.kinds[place]&state.Powder != 0 {
			// Grains bear their load by contact, until they are crushed.
			f.arrays.Pressure[place] = positive(f.arrays.Pressure[place] - float32(crushPressure*f.coefficients.pressure))
		}
		if f.kinds[place]&state.Elastic != 0 {
			f.rotations[place] = f.bestFitRotation(place)
		}
	}
}

// applyBehaviors adds the velocity that behaviors give a block's particles in a substep.
func (f *Solver) applyBehaviors(block int) {
	windows := f.windowsOf(block)
	first, end := f.places(block, block+1)
	for place := first; place < end; place++ {
		var change geom.Vec
		kind := f.kinds[place]
		if kind&state.SoftBody != 0 {
			change = f.tieForces(place).Scale(budgetShares[kind])
		}
		for {
			window := windows[0]
			windows = windows[1:]
			if kind&^state.SoftBody != 0 {
				change = change.Add(f.neighborForces(place, window))
			}
			if window&lanes.LastWindow != 0 {
				break
			}
		}
		f.nextVelocities[place] = f.nextVelocities[place].Add(change)
	}
}

// neighborForces sums the viscosity, tension and grain contact between a particle and those in a window.
func (f *Solver) neighborForces(place int, window lanes.Window) (change geom.Vec) {
	c, arrays := &f.coefficients, &f.arrays
	kind := f.kinds[place]
	radius := c.smoothingRadius
	if kind&state.Tensile != 0 {
		radius = c.tensionRadius
	}

	// The neighbors in range are picked out first, without a branch that depends on them: each is written
	// to the end of the list, which grows by a sign bit.
	var offsets [lanes.Width]geom.Vec
	var neighbors [lanes.Width]int
	count := uint32(0)
	metersPerUnit := c.metersPerUnit
	first, end := window.Bounds()
	for other := first; other < end; other++ {
		inUnits := geom.Vec{X: float32(arrays.X[other] - arrays.X[place]), Y: float32(arrays.Y[other] - arrays.Y[place])}
		offset := inUnits.Scale(metersPerUnit)
		offsets[count%lanes.Width] = offset
		neighbors[count%lanes.Width] = other
		count += math.Float32bits(offset.Dot(offset)-float32(radius*radius)) >> 31
	}

	for i, other := range neighbors[:count] {
		offset := offsets[i]
		distance := offset.Len()
		if distance == 0 {
			continue
		}
		shared := kind & f.kinds[other]
		relativeVelocity := f.velocity(other).Sub(f.velocity(place))
		// Neighbors count for less in a crowd, as they do for the damping.
		invWeight := min(arrays.InvWeight[place], arrays.InvWeight[other])

		if shared&state.Viscous != 0 && distance < c.smoothingRadius {
			q := 1 - distance/c.smoothingRadius
			change = change.AddScaled(relativeVelocity, float32(c.viscosity*budgetShares[shared]*state.Sides*invWeight*q*q))
		}
		if shared&state.Tensile != 0 && distance > c.spacing {
			// The pull is a parabola that is 0 at the rest spacing and at the tension's radius.
			x := (distance - c.spacing) / (c.tensionRadius - c.spacing)
			pull := float32(c.tension * budgetShares[shared] * 4 * x * (1 - x))
			change = change.AddScaled(offset, pull/distance)
		}
		if shared&state.Powder != 0 && distance < grainRange*c.spacing {
			force := c.grainForce(offset.Scale(1/distance), c.spacing-distance, relativeVelocity.Scale(float32(restWeight*invWeight)))
			change = change.AddScaled(force, budgetShares[shared])
		}
	}
	return change
}

// grainForce is the contact of two grains: a spring that holds on a little, and a damper against any
// relative motion. So they cannot roll, and they lock into a heap.
func (c *coefficients) grainForce(direction geom.Vec, overlap float32, relativeVelocity geom.Vec) geom.Vec {
	push := float32(c.powder * max(overlap, -float32(grainCling*c.spacing)))
	return relativeVelocity.Scale(c.grainDamping).AddScaled(direction, -push)
}

// eachTie visits a particle's ties, with the place of the particle at the other end and the offset to it.
func (f *Solver) eachTie(place int, visit func(side int, other int32, offset geom.Vec)) {
	for side, slotPlus1 := range f.state.Particles.At(f.slots[place]).Neighbors {
		if slotPlus1 != 0 {
			other := f.sorter.placeOf[slotPlus1-1]
			visit(side, other, f.positions[other].Sub(f.positions[place]))
		}
	}
}

// bestFitRotation returns the rotation that best takes a particle's ties from rest to how they lie, in the
// sense of least squares.
func (f *Solver) bestFitRotation(place int) geom.Rot {
	var sum geom.Rot
	f.eachTie(place, func(side int, _ int32, offset geom.Vec) {
		sum.Cos += restDirections[side].Dot(offset)
		sum.Sin += restDirections[side].Cross(offset)
	})
	return sum.Unit()
}

// tieForces sums the forces of a particle's ties. A spring's ties are pulled to their length. Elastic ones
// are pulled to their length and their direction, as both ends are rotated, so an elastic body cannot stay
// folded. That is a local form of shape matching.
func (f *Solver) tieForces(place int) (change geom.Vec) {
	c := &f.coefficients
	kind := f.kinds[place]
	f.eachTie(place, func(side int, other int32, offset geom.Vec) {
		direction := offset.Unit()
		partingSpeed := f.velocity(int(other)).Sub(f.velocity(place)).Dot(direction)
		pull := float32(c.tieDamping * partingSpeed)
		if kind&state.Sprung != 0 {
			pull += float32(c.spring * (offset.Dot(direction) - c.spacing))
		}
		change = change.AddScaled(direction, pull)

		if kind&state.Elastic != 0 {
			rest := restDirections[side]
			doubledGoal := f.rotations[place].Apply(rest).Add(f.rotations[other].Apply(rest))
			change = change.AddScaled(offset.AddScaled(doubledGoal, -0.5*c.spacing), c.elastic)
		}
	})
	return change
}
