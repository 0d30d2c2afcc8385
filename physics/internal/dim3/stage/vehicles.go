package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/dim3/vehicle"
)

// lightestGround is the least share of a vehicle's mass that a dynamic body needs to carry a wheel. Contacts are
// as stiff as their bodies are heavy, so a wheel would press anything lighter through the floor.
const lightestGround = 1.0 / 500

// Vehicles finds the ground under the wheels of the awake vehicles, which [Dynamics] then solves.
type Vehicles struct {
	state      *state.State
	workers    *workers.Pool
	shapes     *ShapeCache
	bodies     *BodyCache
	joints     *JointSet
	contacts   *ContactSet
	vehicles   *VehicleSet
	broadPhase *BroadPhase
	islands    *Islands

	fleet   *vehicle.Fleet
	joined  bitset.Set // the bodies that wheels tie together in the running step
	dt      float32
	casting []vehicle.Rig // the part of the fleet that the running task works on
	tasks   struct{ castRigs workers.Task }
}

// NewVehicles returns the vehicles' stage of a world.
func NewVehicles(st *state.State, team *workers.Pool, shapes *ShapeCache, bodies *BodyCache, joints *JointSet, contacts *ContactSet,
	vehicles *VehicleSet, broadPhase *BroadPhase, islands *Islands,
) *Vehicles {
	vs := &Vehicles{
		state: st, workers: team, shapes: shapes, bodies: bodies, joints: joints, contacts: contacts, vehicles: vehicles,
		broadPhase: broadPhase, islands: islands,

		fleet:  vehicle.NewFleet(bodies.env, team, int(st.Capacity.Vehicles)),
		joined: bitset.New(int(st.Capacity.Bodies)),
	}
	vs.tasks.castRigs = vs.castRigs
	return vs
}

// CastWheels lists the vehicles for the solver, so nothing may wake a body between the two. A wheel wakes its
// ground, which may carry other vehicles, so it goes on until it finds no more.
func (vs *Vehicles) CastWheels(dt float32) {
	vs.dt = dt
	vs.fleet.Reset(vs.state.Vehicles.Len())
	vs.joined.Clear()
	for woke := vs.state.Vehicles.Len() > 0; woke; {
		first := len(vs.fleet.Rigs())
		vs.addAwake()
		vs.casting = vs.fleet.Rigs()[first:]
		vs.workers.Run(len(vs.casting), vehicle.Grain, vs.tasks.castRigs)
		awake := vs.bodies.AwakeCount()
		for i := range vs.casting {
			vs.followGround(&vs.casting[i])
		}
		woke = vs.bodies.AwakeCount() > awake
	}
}

func (vs *Vehicles) addAwake() {
	for slot := range int32(vs.state.Vehicles.Len()) {
		v := vs.state.Vehicles.At(slot)
		if v.Live() && vs.bodies.isAwake(v.Body) && !vs.fleet.Has(slot) && vs.state.Bodies.At(v.Body).Type == state.Dynamic {
			vs.fleet.Add(vs.state, slot)
		}
	}
}

func (vs *Vehicles) castRigs(lo, hi int) {
	for i := lo; i < hi; i++ {
		vs.casting[i].Aim(vs.dt, vs.state.World.Row.Gravity)
		vs.cast(&vs.casting[i])
	}
}

// wheelSearch is a wheel's way down, and the first thing on it so far.
type wheelSearch struct {
	wheel  collide.Wheel
	bounds geom3d.Bounds
	hit    collide.WheelHit
	shape  int32 // −1 until something is hit
}

// cast lowers all the wheels of a vehicle, with one search of the broad phase.
func (vs *Vehicles) cast(rig *vehicle.Rig) {
	v := rig.Vehicle()
	center := vs.bodies.Center(v.Body)
	var room [state.MaxWheels]wheelSearch
	searches := room[:v.WheelCount]
	for i := range searches {
		s := &searches[i]
		s.wheel = rig.Cast(i)
		s.bounds = boundsOfCast(center, &s.wheel)
		s.shape = -1
	}
	all := searches[0].bounds
	for i := range searches[1:] {
		all = all.Union(searches[i+1].bounds)
	}

	vs.broadPhase.query(all, func(shape int32) {
		if !vs.canCarry(shape, v) {
			return
		}
		for i := range searches {
			if searches[i].bounds.Overlaps(vs.state.Shapes.At(shape).FatAABB) {
				vs.castAt(shape, center, &searches[i])
			}
		}
	})
	for i := range searches {
		if s := &searches[i]; s.shape >= 0 {
			ground := vs.groundOf(s, v, vs.state.Wheels.At(v.WheelSlot(i)))
			rig.Land(i, &ground)
		}
	}
}

// boundsOfCast returns a box around all that the lower half of a wheel passes.
func boundsOfCast(center geom3d.Pos, w *collide.Wheel) geom3d.Bounds {
	abs := func(v geom3d.Vec) geom3d.Vec { return geom3d.Vec{X: geom.Abs(v.X), Y: geom.Abs(v.Y), Z: geom.Abs(v.Z)} }
	halfHeight := float32((w.Reach + w.Radius) / 2)
	half := abs(w.Ahead).Scale(w.Radius).AddScaled(abs(w.Up), halfHeight).AddScaled(abs(w.Ahead.Cross(w.Up)), w.HalfWidth)
	middle := w.Hub.AddScaled(w.Up, -halfHeight)
	return geom3d.Bounds{Min: center.Add(middle.Sub(half)), Max: center.Add(middle.Add(half))}.Grow(tuning.LinearSlop)
}

// canCarry reports whether a vehicle's wheels meet a shape.
func (vs *Vehicles) canCarry(shape int32, v *state.Vehicle) bool {
	row := vs.state.Shapes.At(shape)
	filter := state.Surface{Group: v.Group, Category: v.Category, Mask: v.Mask}
	if row.Body == v.Body || row.Sensor || !vs.state.PassesFilter(shape, &filter) {
		return false
	}
	body := vs.state.Bodies.At(row.Body)
	isTooLight := body.Type == state.Dynamic && body.Mass < lightestGround*vs.state.Bodies.At(v.Body).Mass
	return !isTooLight && !vs.joints.forbidsContact(v.Body, row.Body)
}

// castAt lowers a wheel onto one shape. A tie goes to the lower slot.
func (vs *Vehicles) castAt(shape int32, center geom3d.Pos, s *wheelSearch) {
	local := s.wheel
	hub, rotation := vs.shapes.toLocal(shape, center.Add(s.wheel.Hub))
	local.Hub = hub
	local.Ahead = rotation.Undo(s.wheel.Ahead)
	local.Up = rotation.Undo(s.wheel.Up)
	hit, found := vs.shapes.Collider(shape).CastWheel(&local)
	if found && (s.shape < 0 || hit.Drop < s.hit.Drop || hit.Drop == s.hit.Drop && shape < s.shape) {
		s.hit = hit
		s.shape = shape
	}
}

func (vs *Vehicles) groundOf(s *wheelSearch, v *state.Vehicle, wheel *state.VehicleWheel) vehicle.Ground {
	shape := vs.state.Shapes.At(s.shape)
	body := vs.state.Bodies.At(shape.Body)
	return vehicle.Ground{
		WheelHit: s.hit, Shape: s.shape, Body: shape.Body,
		Type:              body.Type,
		Yields:            body.Type == state.Dynamic && body.Dominance <= vs.state.Bodies.At(v.Body).Dominance,
		Friction:          mixFriction(vs.contacts.materialOf(s.shape, s.hit.Material).Friction, wheel.Friction),
		RollingResistance: shape.RollingResistance,
		Conveyor:          body.Rotation.Apply(shape.ConveyorVelocity),
	}
}

// followGround tells the islands what a vehicle's wheels have found.
func (vs *Vehicles) followGround(rig *vehicle.Rig) {
	v := rig.Vehicle()
	vs.joined.Add(v.Body)
	for i := range int(v.WheelCount) {
		wheel, ground := v.WheelSlot(i), rig.Ground(i)
		was := vs.state.Wheels.At(wheel).WheelGround
		if was.Ground != 0 && (ground == nil || ground.Body != was.GroundBody-1) {
			// The island may have split, and either part may then be ready to sleep.
			vs.islands.addCandidate(was.GroundBody - 1)
			vs.islands.addCandidate(v.Body)
		}
		if ground == nil {
			vs.vehicles.lift(wheel)
			continue
		}
		if ground.Type != state.Static {
			vs.joined.Add(ground.Body)
		}
		if vs.state.Bodies.At(ground.Body).Asleep {
			vs.islands.Wake(ground.Body)
		}
		if was.Ground != ground.Shape+1 {
			vs.vehicles.stand(wheel, ground.Shape)
		}
	}
}

// KeepBusyAwake keeps from sleeping the vehicles that are driven, or that a conveyor carries. It runs once the bodies have moved.
func (vs *Vehicles) KeepBusyAwake() {
	rigs := vs.fleet.Rigs()
	for i := range rigs {
		if rig := &rigs[i]; rig.IsBusy() || vs.isConveyed(rig) {
			vs.islands.Wake(rig.Vehicle().Body)
		}
	}
}

func (vs *Vehicles) isConveyed(rig *vehicle.Rig) bool {
	v := rig.Vehicle()
	for i := range int(v.WheelCount) {
		if ground := rig.Ground(i); ground != nil && makesProgress(vs.bodies.Translation(v.Body).Len(), ground.Conveyor.Len(), vs.dt) {
			return true
		}
	}
	return false
}
