package stage

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/fluid"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// maxArea is the area of the largest shape, in m².
const maxArea = 4 * limit.LocalLength * limit.LocalLength

// Buoyancy lifts and drags the bodies that are in volumes of water.
type Buoyancy struct {
	state      *state.State
	env        *lanes.Env
	shapes     *ShapeCache
	bodies     *BodyCache
	broadPhase *BroadPhase
	islands    *Islands

	submerged bitset.Set // the bodies in one volume
	drags     fluid.DragSolver
}

// NewBuoyancy returns the buoyancy of a world.
func NewBuoyancy(st *state.State, env *lanes.Env, shapes *ShapeCache, bodies *BodyCache, broadPhase *BroadPhase, islands *Islands) *Buoyancy {
	slots := int(st.Capacity.Bodies)
	return &Buoyancy{
		state: st, env: env, shapes: shapes, bodies: bodies, broadPhase: broadPhase, islands: islands,

		submerged: bitset.New(slots),
		drags:     fluid.NewDragSolver(slots),
	}
}

// water is the part of a volume that is under its surface.
type water struct {
	volume *state.Volume
	bounds geom.Bounds
}

func (w *water) actsOn(shape *state.Shape) bool {
	return !shape.Sensor && shape.FatAABB.Overlaps(w.bounds) && w.volume.Accepts(shape)
}

func (b *Buoyancy) waterOf(volume *state.Volume) water {
	return water{volume: volume, bounds: volume.Submerged(b.state.World.Row.YDown)}
}

// findSubmerged fills b.submerged with the dynamic bodies that some water may act on.
func (b *Buoyancy) findSubmerged(w *water) {
	b.submerged.Clear()
	if w.bounds.Min.Y >= w.bounds.Max.Y {
		return
	}
	b.broadPhase.moving.Query(w.bounds, func(shape int32) {
		row := b.state.Shapes.At(shape)
		if b.state.Bodies.At(row.Body).Type == state.Dynamic && w.actsOn(row) {
			b.submerged.Add(row.Body)
		}
	})
}

// WakeSubmerged wakes the bodies that a volume may act on.
func (b *Buoyancy) WakeSubmerged(volume *state.Volume) {
	w := b.waterOf(volume)
	b.findSubmerged(&w)
	for body := range b.submerged.All() {
		b.islands.Wake(body)
	}
}

// Apply adds each volume's lift to the awake bodies in it, and works out their drag for the substeps.
func (b *Buoyancy) Apply(dt float32, substeps int32) {
	b.drags.Clear()
	if b.bodies.AwakeCount() == 0 {
		return
	}
	// A force that is held through several substeps adds no energy if it is taken this
	// far into the step.
	lead := float32(dt * float32(substeps-1) / float32(2*substeps))
	for i := range b.state.Volumes.Rows {
		volume := &b.state.Volumes.Rows[i]
		if !volume.Live() {
			continue
		}
		w := b.waterOf(volume)
		b.findSubmerged(&w)
		for body := range b.submerged.All() {
			if b.bodies.isAwake(body) {
				b.applyTo(body, &w, dt, lead)
			}
		}
	}
}

// HasDrag reports whether some body is dragged in this step.
func (b *Buoyancy) HasDrag() bool { return b.drags.Any() }

// Substep applies a substep's drag to some batches of bodies.
func (b *Buoyancy) Substep(e *lanes.Env, lo, hi int) { b.drags.Substep(e, lo, hi) }

// applyTo lifts and drags a body at the centroid of its submerged area.
func (b *Buoyancy) applyTo(body int32, w *water, dt, lead float32) {
	area, arm := b.submergedArea(body, w, lead)
	if area == 0 {
		return
	}
	row := b.state.Bodies.Edit(body)
	gravity := b.state.World.Row.Gravity.Scale(row.GravityScale)
	displacedMass := float32(w.volume.Density * area)
	addForce(row, state.Saturate(gravity.Scale(-displacedMass), limit.Force), arm)

	gyrationSquared := float64(min(row.Inertia/row.Mass, maxArea))
	drag := fluid.Drag{
		Arm:     arm,
		Flow:    w.volume.Flow,
		Linear:  float64(float32(w.volume.LinearDrag * area)),
		Angular: float64(float64(float32(w.volume.AngularDrag*area)) * gyrationSquared),
	}
	b.dampBobbing(&drag, body, w, area, float64(dt), lead)
	b.drags.Add(body, drag)
	b.islands.keepDriftingAwake(body, w.volume.Flow, dt)
}

// submergedArea returns the area that a body will have under water after the time lead, and that
// area's centroid from its center of mass.
func (b *Buoyancy) submergedArea(body int32, w *water, lead float32) (area float32, arm geom.Vec) {
	row := b.state.Bodies.At(body)
	solverBody := &b.env.SolverBodies[body]
	center := solverBody.Center.Add(state.Saturate(row.Velocity, tuning.MaxSpeed).Scale(lead))
	rotation := solverBody.Rotation.Add(geom.RotOf(float32(row.Spin * lead)))
	for shape := range b.shapes.Of(body) {
		if !w.actsOn(b.state.Shapes.At(shape)) {
			continue
		}
		part, centroid := b.shapes.Convex(shape).SubmergedArea(rotation, w.bounds.Min.Sub(center), w.bounds.Max.Sub(center))
		if part > 0 {
			area += part
			arm = arm.Lerp(centroid, part/area)
		}
	}
	return min(area, maxArea), state.Saturate(arm, 4*limit.LocalLength)
}

// Displacement returns how much of a body is in a volume's water now, and where the centroid of that is. It only reads.
func (b *Buoyancy) Displacement(body int32, volume *state.Volume) (squareMeters float32, centroid geom.Pos) {
	w := b.waterOf(volume)
	area, arm := b.submergedArea(body, &w, 0)
	if area == 0 {
		return 0, geom.Pos{}
	}
	return area, b.bodies.Center(body).Add(arm)
}

// dampBobbing adds to the drag on a body at the surface that is light enough to bob or rock within
// a few steps. Its lift is a spring that is held through the step, and would throw it.
func (b *Buoyancy) dampBobbing(drag *fluid.Drag, body int32, w *water, area float32, dt float64, lead float32) {
	row := b.state.Bodies.At(body)
	radius := float64(b.bodies.extents[body].outer)
	y := b.bodies.Center(body).Y
	reach := radius + float64(math.Abs(float64(row.Velocity.Y))*dt)
	if y-reach > w.bounds.Min.Y && y+reach < w.bounds.Max.Y {
		return // it stays under water
	}
	gravity := math.Abs(float64(b.state.World.Row.Gravity.Y) * float64(row.GravityScale))
	weight := float64(float64(w.volume.Density) * gravity) // of a square meter of the water
	drag.Heave = stabilizingDamping(float64(weight*2*radius), row.Mass, dt)
	if drag.Heave == 0 {
		return
	}

	// Rocking goes by the true waterline, so that a body on its corner still topples. Its length is the
	// area that a slightly deeper dip adds, over that depth.
	dip := tuning.LinearSlop + float64(math.Abs(float64(row.Spin))*radius*dt)
	deeper := *w
	deeper.bounds.Min.Y -= dip
	deeper.bounds.Max.Y += dip
	deeperArea, _ := b.submergedArea(body, &deeper, lead)
	waterline := max(0, min(float64(deeperArea-area)/dip, float64(2*radius)))
	drag.Angular += stabilizingDamping(float64(weight*waterline*waterline*waterline)/12, row.Inertia, dt)
}

// stabilizingDamping returns the damping that a spring on a mass or an inertia needs if its force
// is held through a step. It is 0 for a spring that is soft enough.
func stabilizingDamping(stiffness float64, inertia float32, dt float64) float64 {
	const maxPhaseSquared = 0.25 // the square of the radians of an oscillation that one step can follow
	return float64(2 * max(float64(stiffness*dt)-float64(maxPhaseSquared*float64(inertia))/dt, 0))
}
