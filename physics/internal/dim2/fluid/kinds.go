package fluid

import (
	"math"
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A behaviour acts between two particles that both have it. Those that they share split
// one budget of stiffness, so that any mix is stable.

const (
	grainDamping = 0.14
	grainReach   = 1.1   // spacings
	grainCling   = 0.007 // spacings of stretch, past which the spring pulls no harder
	crushing     = 0.2   // the share of the full pressure that powder does not feel
	tieDamping   = 0.12
)

// sides are the directions of a particle's ties at rest.
var sides = [state.Sides]geom.Vec{
	{X: 1}, {X: 0.5, Y: rowPitch}, {X: -0.5, Y: rowPitch}, {X: -1}, {X: -0.5, Y: -rowPitch}, {X: 0.5, Y: -rowPitch},
}

// portions are the share of each behaviour, by the set of them.
var portions = func() (all [256]float32) {
	for kinds := range all {
		all[kinds] = 1 / float32(max(bits.OnesCount(uint(kinds)), 1))
	}
	return all
}()

func (f *Solver) weighKinds(first, end int) {
	for place := first; place < end; place++ {
		if f.kind[place]&state.Powder != 0 {
			// Grains bear their load by contact, until they are crushed.
			f.spray.Pressure[place] = positive(f.spray.Pressure[place] - float32(crushing*f.coefficients.pressure))
		}
		if f.kind[place]&state.Elastic != 0 {
			f.turns[place] = f.turnOf(place)
		}
	}
}

// pushKinds adds the speed that behaviours give a block's particles in a substep.
func (f *Solver) pushKinds(block int) {
	windows := f.windowsOf(block)
	for place, end := f.places(block, block+1); place < end; place++ {
		var change geom.Vec
		kind := f.kind[place]
		if kind&state.SoftBody != 0 {
			change = f.tieForces(place).Scale(portions[kind])
		}
		for last := false; !last; windows = windows[1:] {
			last = windows[0]&lanes.LastWindow != 0
			if kind&^state.SoftBody != 0 {
				change = change.Add(f.pairForces(place, windows[0]))
			}
		}
		f.next[place] = f.next[place].Add(change)
	}
}

func (f *Solver) pairForces(place int, window lanes.Window) (change geom.Vec) {
	t, s, kind := &f.coefficients, &f.spray, f.kind[place]
	metres, reach := t.metres, t.pressureRange
	if kind&state.Tensile != 0 {
		reach = t.tensionRange
	}
	// The neighbours in reach are picked out first, without a branch that depends on them.
	var offsets [lanes.Width]geom.Vec
	var others [lanes.Width]int
	count := uint32(0)
	for other, end := window.Bounds(); other < end; other++ {
		d := geom.Vec{X: float32(s.X[other] - s.X[place]), Y: float32(s.Y[other] - s.Y[place])}.Scale(metres)
		offsets[count%lanes.Width], others[count%lanes.Width] = d, other
		count += math.Float32bits(d.Dot(d)-float32(reach*reach)) >> 31
	}
	for i, other := range others[:count] {
		d, shared := offsets[i], kind&f.kind[other]
		distance, relative := d.Len(), f.velocity(other).Sub(f.velocity(place))
		if distance == 0 {
			continue
		}
		// Neighbours count for less in a crowd, as for the damping.
		ease := min(s.InvWeight[place], s.InvWeight[other])
		if shared&state.Viscous != 0 && distance < t.pressureRange {
			q := 1 - distance/t.pressureRange
			change = change.AddScaled(relative, float32(t.viscosity*portions[shared]*state.Sides*ease*q*q))
		}
		if shared&state.Tensile != 0 && distance > t.spacing {
			x := (distance - t.spacing) / (t.tensionRange - t.spacing)
			change = change.AddScaled(d, float32(t.tension*portions[shared]*4*x*(1-x))/distance)
		}
		if shared&state.Powder != 0 && distance < grainReach*t.spacing {
			change = change.AddScaled(t.grainForce(d.Scale(1/distance), t.spacing-distance, relative.Scale(float32(restWeight*ease))), portions[shared])
		}
	}
	return change
}

// grainForce is the contact of two grains: a spring that holds on a little, and a damper
// against any relative motion. So they cannot roll, and they lock into a heap.
func (t *coefficients) grainForce(way geom.Vec, overlap float32, relative geom.Vec) geom.Vec {
	return relative.Scale(t.grainDamping).AddScaled(way, -float32(t.powder*max(overlap, -float32(grainCling*t.spacing))))
}

// eachTie visits a particle's ties, with the vector along each.
func (f *Solver) eachTie(place int, visit func(side int, other int32, along geom.Vec)) {
	for side, tie := range f.state.Particles[f.slots[place]].Neighbors {
		if tie != 0 {
			other := f.sorter.placeOf[tie-1]
			visit(side, other, f.at[other].Sub(f.at[place]))
		}
	}
}

// turnOf returns the rotation that best takes a particle's ties from rest to how they are.
func (f *Solver) turnOf(place int) geom.Rot {
	var sum geom.Rot
	f.eachTie(place, func(side int, _ int32, along geom.Vec) {
		sum.Cos, sum.Sin = sum.Cos+sides[side].Dot(along), sum.Sin+sides[side].Cross(along)
	})
	return sum.Unit()
}

// tieForces pulls a spring's ties to their length. It pulls elastic ones to their length
// and their direction, as each end is turned, so an elastic body cannot stay folded.
func (f *Solver) tieForces(place int) (change geom.Vec) {
	t, kind := &f.coefficients, f.kind[place]
	f.eachTie(place, func(side int, other int32, along geom.Vec) {
		way := along.Unit()
		pull := float32(t.tieDamping * f.velocity(int(other)).Sub(f.velocity(place)).Dot(way))
		if kind&state.Sprung != 0 {
			pull += float32(t.spring * (along.Dot(way) - t.spacing))
		}
		change = change.AddScaled(way, pull)
		if kind&state.Elastic != 0 {
			rest := f.turns[place].Apply(sides[side]).Add(f.turns[other].Apply(sides[side]))
			change = change.AddScaled(along.AddScaled(rest, -0.5*t.spacing), t.elastic)
		}
	})
	return change
}
