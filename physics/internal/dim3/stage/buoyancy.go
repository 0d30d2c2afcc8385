package stage

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/fluid"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/solver"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// These are the area of a side of the largest box, in m², and its volume, in m³.
const (
	maxArea   = 4 * limit.LocalLength * limit.LocalLength
	maxVolume = 2 * limit.LocalLength * maxArea
)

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
	wetShares []float32 // by shape of a dragged body: how much of it is in water that has a density
	tasks     solver.Drag
}

// NewBuoyancy returns the buoyancy of a world.
func NewBuoyancy(st *state.State, env *lanes.Env, shapes *ShapeCache, bodies *BodyCache, broadPhase *BroadPhase, islands *Islands) *Buoyancy {
	slots := int(st.Capacity.Bodies)
	b := &Buoyancy{
		state: st, env: env, shapes: shapes, bodies: bodies, broadPhase: broadPhase, islands: islands,

		submerged: bitset.New(slots),
		drags:     fluid.NewDragSolver(slots),
		wetShares: make([]float32, st.Capacity.Shapes),
	}
	b.tasks = solver.Drag{Prepare: b.drags.Prepare, Substep: b.drags.Substep}
	return b
}

// water is the part of a volume that is under its surface.
type water struct {
	volume *state.Volume
	bounds geom3d.Bounds
}

func waterOf(volume *state.Volume) water { return water{volume: volume, bounds: volume.Submerged()} }

func (w *water) isEmpty() bool { return w.bounds.Min.Y >= w.bounds.Max.Y }

func (w *water) actsOn(shape *state.Shape) bool {
	return shape.FatAABB.Overlaps(w.bounds) && !shape.Sensor && w.volume.Accepts(&shape.Surface)
}

// findSubmerged fills b.submerged with the dynamic bodies that some water may act on.
func (b *Buoyancy) findSubmerged(w *water) *bitset.Set {
	b.submerged.Clear()
	if w.isEmpty() {
		return &b.submerged
	}
	b.broadPhase.moving.Query(w.bounds, func(shape int32) {
		row := b.state.Shapes.At(shape)
		if takesForce(b.state.Bodies.At(row.Body)) && w.actsOn(row) {
			b.submerged.Add(row.Body)
		}
	})
	return &b.submerged
}

// WakeSubmerged wakes the bodies that a volume may act on.
func (b *Buoyancy) WakeSubmerged(volume *state.Volume) {
	w := waterOf(volume)
	for body := range b.findSubmerged(&w).All() {
		b.islands.Wake(body)
	}
}

// Apply adds each volume's lift to the awake bodies in it, and works out their drag for the substeps.
func (b *Buoyancy) Apply(dt float32, substeps int32) {
	b.drags.Clear()
	// A force that is held through several substeps adds no energy if it is taken this
	// far into the step.
	lead := float32(dt * float32(substeps-1) / float32(2*substeps))
	for i := range b.state.Volumes.Rows {
		volume := &b.state.Volumes.Rows[i]
		w := waterOf(volume)
		if !volume.Live() || w.isEmpty() {
			continue
		}
		for body := range b.candidates(&w).All() {
			if b.bodies.isAwake(body) && b.state.Bodies.At(body).Type == state.Dynamic {
				b.applyTo(body, &w, dt, lead)
			}
		}
	}
}

// candidates returns at least the awake bodies that some water acts on. While most of the world sleeps,
// those that are awake are fewer than a search of a sea would find.
func (b *Buoyancy) candidates(w *water) *bitset.Set {
	if 16*b.bodies.AwakeCount() <= b.broadPhase.moving.Len() {
		return &b.bodies.awake
	}
	return b.findSubmerged(w)
}

// Drag returns what the solver must run to drag the bodies in this step, or nil if none is in water.
func (b *Buoyancy) Drag() *solver.Drag {
	if !b.drags.Any() {
		return nil
	}
	return &b.tasks
}

// dryShare returns how much of a shape of an awake body is out of the water in this step.
func (b *Buoyancy) dryShare(body, shape int32) float32 {
	if !b.drags.Has(body) {
		return 1
	}
	return max(1-b.wetShares[shape], 0)
}

// applyTo lifts and drags a body at the centroid of its submerged volume.
func (b *Buoyancy) applyTo(body int32, w *water, dt, lead float32) {
	if !b.drags.Has(body) {
		for shape := range b.shapes.Of(body) {
			b.wetShares[shape] = 0
		}
	}
	var displaced collide.Displacement
	b.eachSubmerged(body, w, lead, func(shape int32, part collide.Displacement) {
		displaced = displaced.Add(part)
		if w.volume.Density > 0 {
			b.wetShares[shape] += float32(min(part.Volume/b.shapes.Collider(shape).Volume(), 1))
		}
	})
	if displaced.Volume == 0 {
		return
	}
	volume := min(displaced.Volume, maxVolume)
	arm := state.Saturate(displaced.Centroid(), 4*limit.LocalLength)

	row := b.state.Bodies.Edit(body)
	gravity := b.state.World.Row.Gravity.Scale(row.GravityScale)
	displacedMass := float32(float64(w.volume.Density) * volume)
	addForce(row, state.Saturate(gravity.Scale(-displacedMass), limit.Force), arm)

	drag := fluid.Drag{Arm: arm, Flow: w.volume.Flow, Linear: float64(float64(w.volume.LinearDrag) * volume)}
	b.resistTurning(&drag, body, float64(float64(w.volume.AngularDrag)*volume))
	b.dampBobbing(&drag, body, w, displaced.Volume, dt, lead)
	b.drags.Add(body, &drag)

	b.islands.keepDriftingAwake(body, w.volume.Flow, dt)
	if isBorne := displacedMass+displacedMass > row.Mass; isBorne {
		b.islands.keepBobbingAwake(body)
	}
}

// eachSubmerged visits the shapes of a body that will be in some water after the time lead, each with that part of it.
func (b *Buoyancy) eachSubmerged(body int32, w *water, lead float32, visit func(shape int32, part collide.Displacement)) {
	var rotation geom3d.Quat
	var lower, upper geom3d.Vec
	for shape := range b.shapes.Of(body) {
		if !w.actsOn(b.state.Shapes.At(shape)) {
			continue
		}
		if isFirst := rotation == (geom3d.Quat{}); isFirst {
			var center geom3d.Pos
			center, rotation = b.poseAfter(body, lead)
			lower, upper = w.bounds.Min.Sub(center), w.bounds.Max.Sub(center)
		}
		if part := b.shapes.Collider(shape).Submerged(rotation, lower, upper); part.Volume > 0 {
			visit(shape, part)
		}
	}
}

// poseAfter returns where a body's center of mass will be after a short time, and how it will be turned.
func (b *Buoyancy) poseAfter(body int32, lead float32) (geom3d.Pos, geom3d.Quat) {
	row, start := b.state.Bodies.At(body), &b.env.SolverBodies[body]
	halfTurn := row.Spin.Scale(0.5 * lead)
	turn := geom3d.Quat{X: halfTurn.X, Y: halfTurn.Y, Z: halfTurn.Z, W: 1}.Unit()
	return start.Center.Add(state.Saturate(row.Velocity, tuning.MaxSpeed).Scale(lead)), turn.Mul(start.Rotation)
}

// displacement returns the water that a body will displace after the time lead.
func (b *Buoyancy) displacement(body int32, w *water, lead float32) (sum collide.Displacement) {
	b.eachSubmerged(body, w, lead, func(_ int32, part collide.Displacement) { sum = sum.Add(part) })
	return sum
}

// Displacement returns how much of a body is in a volume's water now, and where the centroid of that is. It only reads.
func (b *Buoyancy) Displacement(body int32, volume *state.Volume) (cubicMeters float32, centroid geom3d.Pos) {
	w := waterOf(volume)
	displaced := b.displacement(body, &w, 0)
	if displaced.Volume == 0 {
		return 0, geom3d.Pos{}
	}
	return float32(displaced.Volume), b.bodies.Center(body).Add(displaced.Centroid())
}

// resistTurning adds an angular drag. About each principal axis, that is a strength times the square of the radius of gyration.
func (b *Buoyancy) resistTurning(drag *fluid.Drag, body int32, strength float64) {
	inertia := &b.env.Inertias[body]
	axes := b.env.SolverBodies[body].Rotation.Mul(inertia.Axes).Matrix()
	for i, invMoment := range [...]float32{inertia.InvMoments.X, inertia.InvMoments.Y, inertia.InvMoments.Z} {
		if invMoment > 0 {
			gyrationSquared := min(float64(inertia.InvMass)/float64(invMoment), maxArea)
			drag.Angular.AddAbout(axes.Column(i), float64(strength*gyrationSquared))
		}
	}
}

// dampBobbing adds to the drag on a body at the surface that is light enough to bob or rock within
// a few steps. Its lift is a spring that is held through the step, and would throw it.
func (b *Buoyancy) dampBobbing(drag *fluid.Drag, body int32, w *water, volume float64, dt, lead float32) {
	row, size := b.state.Bodies.At(body), &b.bodies.extents[body]
	y := b.bodies.Center(body).Y
	reach := float64(size.outer) + math.Abs(float64(float32(row.Velocity.Y*dt)))
	if y-reach > w.bounds.Min.Y && y+reach < w.bounds.Max.Y {
		return // It stays under water.
	}
	gravity := math.Abs(float64(float32(b.state.World.Row.Gravity.Y * row.GravityScale)))
	weight := float64(float64(w.volume.Density) * gravity) // of a cubic meter of the water
	shadow := b.shadowIn(w, body)
	drag.Heave = stabilizingDamping(float64(weight*shadow), row.Mass, dt)
	if rockingDamping(row, size, float64(weight*shadow), dt) == [3]float64{} {
		return
	}

	// Rocking goes by the true waterplane, so that a body on its corner still topples. Its area is the
	// volume that a slightly deeper dip adds, over that depth.
	dip := float64(tuning.LinearSlop + float32(size.arc(row.Rotation.Undo(row.Spin))*dt))
	deeper := *w
	deeper.bounds.Min.Y -= dip
	deeper.bounds.Max.Y += dip
	waterplane := max(0, min((b.displacement(body, &deeper, lead).Volume-volume)/dip, shadow))
	axes := row.Rotation.Matrix()
	for i, damping := range rockingDamping(row, size, float64(weight*waterplane), dt) {
		level := axes.Column(i)
		level.Y = 0 // Turning about the vertical displaces no water.
		drag.Angular.AddAbout(level, damping)
	}
}

// shadowIn returns the area that the shapes of a body which some water acts on show from above. No waterplane is larger.
func (b *Buoyancy) shadowIn(w *water, body int32) (area float64) {
	up := b.state.Bodies.At(body).Rotation.Undo(geom3d.Vec{Y: 1})
	for shape := range b.shapes.Of(body) {
		if w.actsOn(b.state.Shapes.At(shape)) {
			area += float64(b.shapes.Collider(shape).ProjectedArea(up))
		}
	}
	return min(area, maxArea)
}

// rockingDamping returns the damping that a body needs about each of its axes, if the stiffness of its lift is spread
// over the box around it.
func rockingDamping(row *state.Body, size *extent, stiffness float64, dt float32) (damping [3]float64) {
	squared := size.box.Mul(size.box)
	leversSquared := [...]float32{squared.Y + squared.Z, squared.Z + squared.X, squared.X + squared.Y}
	for i, moment := range [...]float32{row.Inertia.XX, row.Inertia.YY, row.Inertia.ZZ} {
		damping[i] = stabilizingDamping(float64(stiffness*float64(leversSquared[i]))/3, moment, dt)
	}
	return damping
}

// stabilizingDamping returns the damping that a spring on a mass or an inertia needs if its force
// is held through a step. It is 0 for a spring that is soft enough.
func stabilizingDamping(stiffness float64, inertia, dt float32) float64 {
	const maxPhaseSquared = 0.25 // the square of the radians of an oscillation that one step can follow
	excess := float64(stiffness*float64(dt)) - float64(maxPhaseSquared*float64(inertia))/float64(dt)
	return float64(2 * max(excess, 0))
}
