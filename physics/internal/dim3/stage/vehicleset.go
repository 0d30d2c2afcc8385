package stage

import (
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/vehicle"
)

// VehicleSet knows which body has which vehicle, and has the graph in which each wheel on the ground joins its
// vehicle's body to the ground's. To [Islands], such a wheel is like a contact.
type VehicleSet struct {
	state *state.State

	ofBody   []int32    // by body: its vehicle plus 1, or 0
	chassis  bitset.Set // the bodies that have one
	byBody   constraint.Edges
	grounded bitset.Set // the wheels that are in that graph

	stale bool // the running restore has changed which wheel stands on what, or the vehicles themselves
}

// NewVehicleSet returns the set of a state that has no vehicles.
func NewVehicleSet(st *state.State) *VehicleSet {
	bodies, wheels := int(st.Capacity.Bodies), cap(st.Wheels.Rows)
	return &VehicleSet{
		state:    st,
		ofBody:   make([]int32, bodies),
		chassis:  bitset.New(bodies),
		byBody:   constraint.NewEdges(bodies, wheels),
		grounded: bitset.New(wheels),
	}
}

// Of returns the vehicle of a body, if it has one.
func (vs *VehicleSet) Of(body int32) (slot int32, found bool) {
	return vs.ofBody[body] - 1, vs.ofBody[body] != 0
}

// Add stores a vehicle with its wheels.
func (vs *VehicleSet) Add(row state.Vehicle, wheels []state.WheelSettings) {
	st := vs.state
	slot := pool.Add(&st.Vehicles, &st.FreeVehicles.Row, row)
	v := st.Vehicles.Edit(slot)
	v.WheelCount = uint8(len(wheels))
	for i := range wheels {
		v.Wheels[i] = 1 + pool.Add(&st.Wheels, &st.FreeWheels.Row, state.VehicleWheel{Vehicle: slot, WheelSettings: wheels[i]})
	}
	vehicle.Start(st, v)
	vs.attach(slot)
}

// Remove frees the slots of a vehicle and its wheels.
func (vs *VehicleSet) Remove(slot int32) {
	st := vs.state
	v := st.Vehicles.At(slot)
	for i := range int(v.WheelCount) {
		vs.lift(v.WheelSlot(i))
		pool.Remove(&st.Wheels, &st.FreeWheels.Row, v.WheelSlot(i))
	}
	vs.detach(v.Body)
	pool.Remove(&st.Vehicles, &st.FreeVehicles.Row, slot)
}

// attach derives a vehicle's scratch from its rows.
func (vs *VehicleSet) attach(slot int32) {
	v := vs.state.Vehicles.At(slot)
	vs.ofBody[v.Body] = slot + 1
	vs.chassis.Add(v.Body)
	for i := range int(v.WheelCount) {
		vs.link(v.WheelSlot(i))
	}
}

func (vs *VehicleSet) detach(body int32) {
	vs.ofBody[body] = 0
	vs.chassis.Remove(body)
}

func (vs *VehicleSet) link(wheel int32) {
	if w := vs.state.Wheels.At(wheel); w.Ground != 0 {
		vs.byBody.Add(wheel, vs.state.Vehicles.At(w.Vehicle).Body, w.GroundBody-1)
		vs.grounded.Add(wheel)
	}
}

func (vs *VehicleSet) unlink(wheel int32) {
	if vs.grounded.Has(wheel) {
		vs.byBody.Remove(wheel)
		vs.grounded.Remove(wheel)
	}
}

// stand puts a wheel on a shape. It keeps its impulses, so that it does not falter from one tile to the next.
func (vs *VehicleSet) stand(wheel, shape int32) {
	vs.unlink(wheel)
	w := vs.state.Wheels.Edit(wheel)
	w.Ground = shape + 1
	w.GroundBody = vs.state.Shapes.At(shape).Body + 1
	vs.link(wheel)
}

// lift takes a wheel off its ground.
func (vs *VehicleSet) lift(wheel int32) {
	vs.unlink(wheel)
	vs.state.Wheels.Edit(wheel).WheelGround = state.WheelGround{}
}

// LiftOwn takes the wheels of a body's vehicle off their ground, if it has one.
func (vs *VehicleSet) LiftOwn(body int32) {
	if slot, found := vs.Of(body); found {
		v := vs.state.Vehicles.At(slot)
		for i := range int(v.WheelCount) {
			vs.lift(v.WheelSlot(i))
		}
	}
}

// eachOn visits the wheels that stand on a shape, with their vehicles' bodies, in no fixed order. Visit may lift its wheel.
func (vs *VehicleSet) eachOn(shape int32, visit func(wheel, chassis int32)) {
	for wheel, other := range vs.byBody.At(vs.state.Shapes.At(shape).Body) {
		if vs.state.Wheels.At(wheel).Ground == shape+1 {
			visit(wheel, other)
		}
	}
}

// DropIf has [VehicleSet.Rebuild] start afresh, if a restore is about to change the basis of some rows.
func (vs *VehicleSet) DropIf(changed bool) { vs.stale = vs.stale || changed }

// Rebuild ends a restore, once the new state is in place.
func (vs *VehicleSet) Rebuild() {
	if !vs.stale {
		return
	}
	vs.stale = false
	for wheel := range vs.grounded.All() {
		vs.unlink(wheel)
	}
	for body := range vs.chassis.All() {
		vs.detach(body)
	}
	for slot := range int32(vs.state.Vehicles.Len()) {
		if vs.state.Vehicles.At(slot).Live() {
			vs.attach(slot)
		}
	}
}
