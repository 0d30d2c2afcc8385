package softbody

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// Forces are worked out once in a step, from where the particles are as it begins. Drag is a rate, in 1/s, at which
// a particle takes on the velocity around it. Each substep applies that implicitly, so no drag overshoots.

// maxRate bounds a rate of drag, and what a rate is worked out from. Any substep is far too long to tell more.
const maxRate = 1e12

// addForces works out what wind and water do to each particle in a substep.
func (s *Solver) addForces(b *body) {
	world := &s.state.World.Row
	filter := b.row.Filter()
	isWindy := world.Wind.Drag > 0 && b.row.DragScale > 0
	isWet := s.state.HasWaterIn(b.row.Bounds.Grow(float64(b.particleHeight())), &filter)
	if isWindy {
		b.addWind(world)
	}
	if isWet {
		s.addWater(b, &filter)
	}
	if isWindy || isWet {
		b.shareBatches((*body).turnRatesToShares)
	}
}

// turnRatesToShares finishes Drag and AxisDrag, which until then hold the rates across the axis and along it.
func (b *body) turnRatesToShares(lo, hi int) {
	share := func(rate float32) float32 { return 1 - 1/(1+float32(rate*b.Env.H)) }
	for i := lo; i < hi; i++ {
		batch := &b.Env.Particles[i]
		for lane := range batch.Drag {
			batch.Drag[lane] = share(batch.Drag[lane])
			batch.AxisDrag[lane] = share(batch.AxisDrag[lane]) - batch.Drag[lane]
		}
	}
}

// windDrag turns the length of a note's normal into a rate of drag, and that into the rates across the axis and along it.
type windDrag struct {
	toRate        float64
	across, along float32
}

// addWind drags each particle of the surface by its share of the area. A cloth is dragged most along its normal, which
// also gives it lift, and a rope across its line.
func (b *body) addWind(world *state.World) {
	// These turn the length of a note's normal into the area that meets the wind, and that into the two rates.
	toArea, across, along := 1.0/6, float32(tuning.SkinDrag), float32(1)
	if b.mesh.Kind == softmesh.Rope {
		b.sumTangents()
		toArea, across, along = float64(b.row.Radius), along, across
	} else {
		b.sumNormals()
	}
	if b.mesh.Closed {
		toArea /= 2 // The lee side is sheltered.
	}
	toRate := float64(world.Wind.Drag) * float64(b.row.DragScale) * toArea * float64(b.invMass)
	b.wind = windDrag{toRate: toRate, across: across, along: along}
	b.share((*body).addWindToPatches, len(b.mesh.Nodes), patchGrain)
}

// addWindToPatches drags the particles that some nodes of the tree own. Each particle has one owner.
func (b *body) addWindToPatches(lo, hi int) {
	world := &b.state.World.Row
	for i := lo; i < hi; i++ {
		owned := b.mesh.OwnedBy(&b.mesh.Nodes[i])
		if len(owned) == 0 {
			continue
		}
		// A gust is many patches long.
		wind := point.Vec(world.WindAt(b.origin.Add(b.position(int32(owned[0])))))
		for _, particle := range owned {
			axis := point.Vec(b.notes[particle].normal).Wide()
			length := axis.Len()
			if length < 1e-15 {
				continue
			}
			rate := float32(min(length*b.wind.toRate*float64(b.Env.Points[particle].InvMass), maxRate))
			batch, lane := b.laneOf(int32(particle))
			batch.Flow.Set(lane, wind)
			batch.Axis.Set(lane, axis.Scale(1/length).Narrow())
			batch.Drag[lane] = float32(rate * b.wind.across)
			batch.AxisDrag[lane] = float32(rate * b.wind.along)
		}
	}
}

// sumTangents leaves in each note's normal the sum of the segments at its particle, turned to agree.
func (b *body) sumTangents() {
	for i := range b.notes {
		b.notes[i].normal = Vec{}
	}
	for _, face := range b.mesh.Faces {
		segment := b.position(int32(face[1])).Sub(b.position(int32(face[0])))
		for _, end := range face[:2] {
			sum := &b.notes[end].normal
			if sum.Dot(segment) < 0 {
				*sum = sum.Neg()
			}
			*sum = sum.Add(segment)
		}
	}
}

// particleHeight returns how far above and below a particle lies the part of the soft body that it stands for.
func (b *body) particleHeight() float32 {
	return scalar.Max(b.row.Radius, float32(0.25*b.mesh.LongestEdge))
}

// displacement returns the volume of water that the whole soft body takes the place of.
func (b *body) displacement() float64 {
	radius, measure := float64(b.row.Radius), float64(b.mesh.Measure)
	switch {
	case b.mesh.Kind == softmesh.Solid:
		return measure
	case b.mesh.Kind == softmesh.Rope:
		return math.Pi * radius * radius * measure
	case b.isInflated():
		return float64(b.row.Pressure) * float64(b.mesh.Volume)
	}
	return 2 * radius * measure
}

// addWater lifts and drags each particle by its share of the volume.
func (s *Solver) addWater(b *body, filter *state.Surface) {
	gravity := s.state.World.Row.Gravity
	perMass := float32(min(b.displacement()/float64(b.row.Mass), maxRate))
	height := b.particleHeight()
	dip := float32(0.125 * height)
	// Near the surface the lift is a spring, which is stiff for a light body. It is held for a whole step, so it needs
	// the damping that an implicit step would have. The spring is measured downward, since a light body floats less
	// than a dip from where its lift ends.
	toDamping := float64(gravity.Len()) * float64(s.dt) / float64(dip)

	for i := range int32(len(b.Env.Points)) {
		position := b.origin.Add(b.position(i))
		water := s.state.WaterAt(position, height, filter)
		if b.Env.Points[i].InvMass == 0 || water == (state.Water{}) {
			continue
		}
		below := s.state.WaterAt(position.Add(Vec{Y: -dip}), height, filter)
		drag := float64(float64(water.LinearDrag) * float64(b.row.DragScale))
		drag += float64(float64(scalar.Max(0, below.Density-water.Density)) * toDamping)
		rate := float32(min(drag*float64(perMass), maxRate))

		batch, lane := b.laneOf(i)
		lift := gravity.Scale(scalar.Min(float32(water.Density*perMass), maxRate)).Scale(s.h)
		batch.Gain.Set(lane, point.Vec(state.Saturate(Vec(batch.Gain.At(lane)).Sub(lift), limit.Speed)))
		if rate > 0 {
			byWind := scalar.Max(batch.Drag[lane], batch.AxisDrag[lane])
			batch.Flow.Set(lane, point.Vec(Vec(batch.Flow.At(lane)).Lerp(water.Flow, rate/(rate+byWind))))
			batch.Drag[lane] += rate
			batch.AxisDrag[lane] += rate
		}
	}
}
