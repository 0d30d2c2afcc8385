package physics3d

import (
	"cmp"
	"iter"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/posed"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/softbody"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// MaxSoftSubsteps is the most that [World.SetSoftSubsteps] takes: 16.
const MaxSoftSubsteps = tuning.MaxSoftSubsteps

// SoftBodyDef describes a new rope, cloth or soft solid.
type SoftBodyDef struct {
	Position geom3d.Pos  // of its mesh's origin
	Rotation geom3d.Quat // default none
	Velocity geom3d.Vec  // m/s
	// Pins are the particles that stay where they start. See [Particle.SetPinned].
	Pins []int

	Mass     physics.Optional // kg, of all its particles; default 1
	Radius   physics.Optional // m: half the thickness of a rope or a cloth, and a skin on a solid; default 0.02
	Friction physics.Optional // default 0.6

	// Stiffness resists stretching. It is the load that would double the length: in N for a rope, in N for each meter
	// of width for a cloth, and in Pa for a solid. With 0, it is as stiff as the substeps allow, and has tethers.
	Stiffness float32
	// Shear is the stiffness of the diagonals of a cloth's cells, if it is not 0. Woven cloth drapes because that is low.
	Shear float32
	// Bending holds the rest shape of a rope, in N·m², or of a cloth, in N·m. With 0, it is limp.
	Bending float32
	// Pressure fills a closed cloth. It is the volume to keep, as a share of the mesh's: 1 is full, and more is taut.
	Pressure float32

	Damping       physics.Optional // 1/s, of wobbling and flapping, and not of moving as a whole; default 1
	LinearDamping float32          // 1/s, of all motion
	GravityScale  physics.Optional // default 1
	DragScale     physics.Optional // scales the drag of wind and water on it; default 1
	SleepSpeed    physics.Optional // m/s; default 0.05

	SelfCollision bool // keeps it from passing through itself, which takes several times as long
	// NoTethers lets a particle be farther from the pins and anchors that hold it than the way along the mesh is long.
	NoTethers bool
	NoSleep   bool
	Filter    Filter // against shapes, water and other soft bodies
	UserData  uint64
}

const defaultSoftRadius = 0.02

func (def *SoftBodyDef) settings() state.SoftBodySettings {
	filter := surfaceOf(def.Filter, state.Material{}, 0)
	return state.SoftBodySettings{
		Mass:          def.Mass.Or(1),
		Radius:        def.Radius.Or(defaultSoftRadius),
		Friction:      def.Friction.Or(defaultFriction),
		Stiffness:     def.Stiffness,
		Shear:         def.Shear,
		Bending:       def.Bending,
		Pressure:      def.Pressure,
		Damping:       def.Damping.Or(1),
		LinearDamping: def.LinearDamping,
		GravityScale:  def.GravityScale.Or(1),
		DragScale:     def.DragScale.Or(1),
		SleepSpeed:    def.SleepSpeed.Or(tuning.SleepSpeed),
		SelfCollision: def.SelfCollision,
		NoTethers:     def.NoTethers,
		NoSleep:       def.NoSleep,
		Group:         filter.Group,
		Category:      filter.Category,
		Mask:          filter.Mask,
		UserData:      def.UserData,
	}
}

// CreateSoftBody adds a soft body in the shape of a mesh. The world needs room for it in Capacity.Particles, which is 0
// by default. Any number of soft bodies and worlds may share one mesh.
func (w *World) CreateSoftBody(mesh geom3d.SoftMesh, def SoftBodyDef) (SoftBodyID, error) {
	args := sim.CreateSoftBodyArgs{
		ID:               pool.Next(w.sim.SoftBodies.Rows, &w.sim.FreeSoftBodies.Row),
		Digest:           asset.Digest(mesh.Digest()),
		Position:         def.Position,
		Rotation:         def.Rotation,
		Velocity:         def.Velocity,
		SoftBodySettings: def.settings(),
	}
	var data asset.Asset
	if mesh.ParticleCount() > 0 {
		data = posed.Shape[softmesh.Mesh](mesh).Data()
		if err := sim.CheckPins(mesh.ParticleCount(), def.Pins); err != nil {
			return SoftBodyID{}, w.sim.Refuse(sim.CreateSoftBody.Name, err)
		}
	}
	id, err := created[SoftBodyID](args.ID, sim.CreateSoftBody.DoWithAsset(w.sim, args, data))
	if err != nil {
		return id, err
	}
	for _, pin := range def.Pins {
		w.SoftBody(id).Particle(pin).SetPinned(true)
	}
	return id, nil
}

// SoftSubsteps returns how many substeps soft bodies take in each of those that [World.Step] is given.
func (w *World) SoftSubsteps() int {
	return int(cmp.Or(w.sim.World.Row.SoftSubsteps, tuning.SoftSubsteps))
}

// SetSoftSubsteps sets how many substeps soft bodies take in each of those that [World.Step] is given: up to
// [MaxSoftSubsteps], or 0 for the default of 4. Twice as many cost twice as much, and allow four times the stiffness.
func (w *World) SetSoftSubsteps(count int) {
	_ = sim.SetSoftSubsteps.Do(w.sim, sim.SoftSubstepsArgs{SoftSubsteps: int32(max(math.MinInt32, min(count, math.MaxInt32)))})
}

// SoftBodies visits the soft bodies in the order of their slots. The loop may destroy any.
func (w *World) SoftBodies() iter.Seq[SoftBodyID] {
	return liveIDs[SoftBodyID](func() []state.SoftBody { return w.sim.SoftBodies.Rows })
}

// SoftBody is a soft body's getters and setters.
type SoftBody struct {
	w  *World
	id pool.ID
}

// SoftBody returns the getters and setters of a soft body.
func (w *World) SoftBody(id SoftBodyID) SoftBody { return SoftBody{w, id.id} }

// noSoftBody is what the getters read for an id that is stale.
var noSoftBody state.SoftBody

func (s SoftBody) row() *state.SoftBody    { return rowOr(s.w.sim.SoftBodies.Rows, s.id, &noSoftBody) }
func (s SoftBody) on() sim.OnSoftBody      { return sim.OnSoftBody{SoftBody: s.id} }
func (s SoftBody) stored() softbody.Stored { return s.w.sim.SoftStage.Stored(s.id.Index) }

// Valid reports whether the soft body exists. It is the one method that the zero SoftBody has.
func (s SoftBody) Valid() bool { return s.w != nil && s.row() != &noSoftBody }

// Destroy removes the soft body with its anchors, and wakes what it touched.
func (s SoftBody) Destroy() {
	_ = sim.DestroySoftBody.Do(s.w.sim, sim.DestroySoftBodyArgs{OnSoftBody: s.on()})
}

// Mesh returns the soft body's rest shape, which has the triangles or segments to draw.
func (s SoftBody) Mesh() geom3d.SoftMesh {
	if !s.Valid() {
		return geom3d.SoftMesh{}
	}
	return geom3d.SoftMesh(posed.New(s.stored().Mesh, point.Vec{}, posed.Quat(geom3d.NoRot())))
}

// ParticleCount returns how many particles the soft body has.
func (s SoftBody) ParticleCount() int { return int(s.row().Count) }

// Positions appends to dst where each of the particles is.
func (s SoftBody) Positions(dst []geom3d.Pos) []geom3d.Pos {
	for _, p := range s.w.sim.ParticlesOf(s.row()) {
		dst = append(dst, p.Position)
	}
	return dst
}

// Bounds returns a box around the soft body.
func (s SoftBody) Bounds() geom3d.Bounds { return s.row().Bounds.Grow(float64(s.row().Radius)) }

// Center returns where the center of mass is. It goes through all the particles, as Velocity and Volume do.
func (s SoftBody) Center() (center geom3d.Pos) {
	if s.Valid() {
		center, _ = s.stored().Center()
	}
	return center
}

// Velocity returns that of the center of mass, in m/s.
func (s SoftBody) Velocity() (velocity geom3d.Vec) {
	if s.Valid() {
		_, velocity = s.stored().Center()
	}
	return velocity
}

// Volume returns the volume that the soft body now encloses, in m³, or 0 if its mesh is not closed.
func (s SoftBody) Volume() float32 {
	if !s.Valid() {
		return 0
	}
	return s.stored().Volume()
}

// Awake reports whether steps move the soft body. A change to what it rests on wakes it with the next step.
func (s SoftBody) Awake() bool { return s.Valid() && !s.row().Asleep }

// Wake wakes the soft body, and restarts its sleep timer.
func (s SoftBody) Wake() { _ = sim.WakeSoftBody.Do(s.w.sim, sim.WakeSoftBodyArgs{OnSoftBody: s.on()}) }

// SetPose stops the soft body, and gives it its rest shape at a pose. Its pins go with it.
func (s SoftBody) SetPose(position geom3d.Pos, rotation geom3d.Quat) {
	_ = sim.SetSoftPose.Do(s.w.sim, sim.SoftPoseArgs{OnSoftBody: s.on(), Position: position, Rotation: rotation})
}

// MoveBy moves the soft body at once, with its pins, and keeps its shape and its motion. Call it when the body that it
// is anchored to is teleported.
func (s SoftBody) MoveBy(offset geom3d.Vec) {
	_ = sim.MoveSoftBody.Do(s.w.sim, sim.SoftMoveArgs{OnSoftBody: s.on(), Offset: offset})
}

// SetVelocity gives one velocity to all the particles that are not pinned, in m/s.
func (s SoftBody) SetVelocity(velocity geom3d.Vec) {
	_ = sim.SetSoftVelocity.Do(s.w.sim, sim.SoftVelocityArgs{OnSoftBody: s.on(), Velocity: velocity})
}

// ApplyImpulse shares an impulse, in N·s, among the particles by their masses.
func (s SoftBody) ApplyImpulse(impulse geom3d.Vec) {
	_ = sim.ApplySoftImpulse.Do(s.w.sim, sim.SoftImpulseArgs{OnSoftBody: s.on(), Impulse: impulse})
}

// SoftHit is where a ray meets a soft body.
type SoftHit struct {
	SoftBody SoftBodyID
	Point    geom3d.Pos
	Normal   geom3d.Vec // on the side that the ray comes from
	Fraction float32    // of the ray
	Face     int        // the triangle or segment, as [geom3d.SoftMesh.Indices] counts them
	Particle int        // the corner of it that is nearest
}

// CastRaySoft returns where a ray first meets a soft body, which no other query finds. It hits both sides of a triangle,
// and a rope within its radius. It goes through all the faces of each soft body whose bounds it meets.
func (w *World) CastRaySoft(from geom3d.Pos, by geom3d.Vec, filter Filter) (first SoftHit, found bool) {
	if !isFinitePos(from) || !isInReach(by) {
		return SoftHit{}, false
	}
	query := querySurface(filter)
	for id := range w.SoftBodies() {
		soft := w.SoftBody(id)
		if own := soft.row().Filter(); !query.Accepts(&own) {
			continue
		}
		if hit, meets := soft.stored().CastRay(from, by); meets && (!found || hit.Fraction < first.Fraction) {
			first = SoftHit{id, from.Add(by.Scale(hit.Fraction)), hit.Normal, hit.Fraction, hit.Face, hit.Particle}
			found = true
		}
	}
	return first, found
}
