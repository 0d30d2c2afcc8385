package vehicle

import (
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Grain is the fewest vehicles that are worth handing to a worker.
const Grain = 12

// RigBytes is the scratch that a [Fleet] reserves for each vehicle.
const RigBytes = int64(unsafe.Sizeof(Rig{}) + state.MaxWheels*(unsafe.Sizeof(wheel{})+unsafe.Sizeof(support{})))

// Fleet is the vehicles that one step solves.
//
// A vehicle on static or kinematic ground changes only its own body, so the workers share those. The others
// follow one at a time, in the order of their slots.
type Fleet struct {
	env     *lanes.Env
	workers *workers.Pool

	rigs     []Rig
	wheels   []wheel
	supports []support
	bySlot   []*Rig // nil for a vehicle that the step does not solve
	coupled  []*Rig // those that stand on a dynamic body, in the order of their slots

	pass func(*Rig) // that is running
	// These are bound once, because binding a method allocates.
	tasks struct{ all, loners workers.Task }
}

// NewFleet returns an empty fleet with room for some vehicles.
func NewFleet(env *lanes.Env, team *workers.Pool, vehicles int) *Fleet {
	f := &Fleet{
		env: env, workers: team,

		rigs:     make([]Rig, 0, vehicles),
		wheels:   make([]wheel, 0, vehicles*state.MaxWheels),
		supports: make([]support, vehicles*state.MaxWheels),
		bySlot:   make([]*Rig, 0, vehicles),
		coupled:  make([]*Rig, 0, vehicles),
	}
	f.tasks.all = f.runOnAll
	f.tasks.loners = f.runOnLoners
	return f
}

// Reset empties the fleet, for a world with so many slots of vehicles.
func (f *Fleet) Reset(slots int) {
	f.rigs = f.rigs[:0]
	f.wheels = f.wheels[:0]
	f.bySlot = f.bySlot[:slots]
	clear(f.bySlot)
}

// Add has the step solve a vehicle, and so write to its rows.
func (f *Fleet) Add(st *state.State, slot int32) {
	row := st.Vehicles.Edit(slot)
	first := len(f.wheels)
	f.wheels = f.wheels[:first+int(row.WheelCount)]
	f.rigs = f.rigs[:len(f.rigs)+1]
	r := &f.rigs[len(f.rigs)-1]
	r.env = f.env
	r.row = row
	r.wheels = f.wheels[first:]
	r.supports = f.supports[first:first]
	for i := range r.wheels {
		r.wheels[i].row = st.Wheels.Edit(row.WheelSlot(i))
	}
	f.bySlot[slot] = r
}

// Has reports whether a vehicle has been added.
func (f *Fleet) Has(slot int32) bool { return f.bySlot[slot] != nil }

// Rigs returns the rigs, in the order that they were added.
func (f *Fleet) Rigs() []Rig { return f.rigs }

// Prepare must follow the solver's preparing of the bodies.
func (f *Fleet) Prepare() {
	f.pass = (*Rig).prepare
	f.workers.Run(len(f.rigs), Grain, f.tasks.all)
	f.coupled = f.coupled[:0]
	for _, r := range f.bySlot {
		if r != nil && r.onDynamic {
			f.coupled = append(f.coupled, r)
		}
	}
}

// WarmStart applies the engines' torques, and the impulses that the last substep ended with.
func (f *Fleet) WarmStart() { f.run((*Rig).warmStart) }

// Solve corrects the velocities before the bodies move.
func (f *Fleet) Solve() { f.run((*Rig).solve) }

// Relax corrects them again afterward.
func (f *Fleet) Relax() { f.run((*Rig).relax) }

// Store writes the results to the state.
func (f *Fleet) Store() {
	f.pass = (*Rig).store
	f.workers.Run(len(f.rigs), Grain, f.tasks.all)
}

func (f *Fleet) run(pass func(*Rig)) {
	f.pass = pass
	f.workers.Run(len(f.rigs), Grain, f.tasks.loners)
	for _, r := range f.coupled {
		pass(r)
	}
}

func (f *Fleet) runOnAll(lo, hi int) {
	for i := lo; i < hi; i++ {
		f.pass(&f.rigs[i])
	}
}

func (f *Fleet) runOnLoners(lo, hi int) {
	for i := lo; i < hi; i++ {
		if r := &f.rigs[i]; !r.onDynamic {
			f.pass(r)
		}
	}
}
