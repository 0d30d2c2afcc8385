// Package fluid moves a world's particles through one step, against each other and
// against its shapes, and drags the bodies that are in its volumes.
//
// It works on a copy of the particles that is sorted by place, and that follows from the
// state alone. Each particle sums the forces on itself, so the workers write to nothing
// shared. It reads the shapes, changes the bodies' motions in the solver's scratch, and
// writes only particles to the state.
package fluid

import (
	"unsafe"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tree"
)

const (
	// blockSize is how many neighbouring places make one item of parallel work.
	blockSize  = 64
	blockGrain = 4
	// A leg is the substeps that share one search for neighbours.
	legSubsteps = 4
)

// Colliders is the scratch of the world's bodies and shapes.
type Colliders struct {
	Env      *lanes.Env
	Convexes []collide.Convex
	Awake    *bitset.Set
	Trees    [3]*tree.Tree // of static shapes, and then of those that move
	// Extent returns the distance from a body's center of mass to its farthest point, and
	// the inradius of its thinnest shape.
	Extent func(body int32) (outer, thinnest float32)
}

// Solver is the scratch of one world's particles.
type Solver struct {
	Colliders
	Drags   DragSolver
	workers *workers.Pool

	state           *state.State
	h, leg, ahead   float32 // s
	left, leftInLeg int     // substeps
	legBegins       bool    // the running substep is the first of its leg
	solving         bool    // the bodies' moves so far are in the solver's scratch, not in the state
	coefficients    coefficients
	kinds           state.ParticleKind // all that any particle has
	mortal          bool               // some particle has a lifetime

	sorter sorter
	reach  float32 // of the search for neighbours
	placed int     // how many particles are within the farthest. They have the first places.
	// By place.
	slots    []int32
	kind     []state.ParticleKind
	from, at []geom.Pos // when the leg began, and now
	spray    lanes.ParticleArrays
	next     []geom.Vec // the velocity that the running substep will end with
	squeeze  []float32
	fluidity []float32 // from 0 to 1: how fully its pressure is corrected
	covers   []cover
	turns    []geom.Rot     // of an elastic particle's ties
	windows  []lanes.Window // those of each block lie end to end, from the block's own start
	walled   []uint8        // how many shapes it is near
	nearest  [][mostWalls]near
	walls    []wall
	yielding []uint64 // the walls on dynamic bodies, as body<<32 | wall

	// By awake body.
	starts  []geom.Pose // of its center, when the leg began
	travels []float32   // how far its shapes may be, during the leg, from their boxes and from its pose
	travel  float32     // the most of those

	tasks struct{ locate, load, search, weigh, push, advance, store workers.Task }
}

// BytesPerParticle is about how many bytes a [Solver] reserves for each particle.
const BytesPerParticle = int64(144 + unsafe.Sizeof(lanes.Fabric{}) + unsafe.Sizeof(cover{}) +
	mostWindows*unsafe.Sizeof(lanes.Window(0)) + mostWalls*(unsafe.Sizeof(near{})+unsafe.Sizeof(wall{})+8))

// New returns the scratch for so many particles and bodies.
func New(particles, bodies int, c *workers.Pool, solids Colliders) *Solver {
	f := &Solver{
		Colliders: solids, Drags: NewDragSolver(bodies), workers: c, sorter: newSorter(particles),
		slots: make([]int32, particles), kind: make([]state.ParticleKind, particles),
		from: make([]geom.Pos, particles), at: make([]geom.Pos, particles), spray: lanes.NewParticleArrays(particles), next: make([]geom.Vec, particles),
		squeeze: make([]float32, particles), turns: make([]geom.Rot, particles),
		fluidity: make([]float32, particles), covers: make([]cover, particles),
		windows: make([]lanes.Window, particles*mostWindows),
		walled:  make([]uint8, particles), nearest: make([][mostWalls]near, particles),
		walls: make([]wall, 0, particles*mostWalls), yielding: make([]uint64, 0, particles*mostWalls),
		starts: make([]geom.Pose, bodies), travels: make([]float32, bodies),
	}
	f.tasks.search, f.tasks.weigh, f.tasks.push = f.search, f.weigh, f.push
	f.tasks.locate, f.tasks.load, f.tasks.advance, f.tasks.store = f.locate, f.load, f.advance, f.store
	return f
}

// ParticleMass returns what one particle weighs: the square around it.
func ParticleMass(s *state.Fluid) float32 {
	return geom.Clamp(float32(4*s.Radius*s.Radius*s.Density), limit.MinMass, limit.Mass)
}

// Begin starts a step of so many substeps of h. It wakes the bodies that particles are
// about to touch.
func (f *Solver) Begin(s *state.State, h float32, substeps int, wake func(body int32)) {
	f.state, f.h, f.left, f.solving = s, h, substeps, false
	f.coefficients.set(&s.Fluid.Row, s.World.Row.Gravity, h)
	f.spray.Damping, f.spray.MaxPush, f.spray.MaxPushSlope = f.coefficients.damping, float32(hardest*f.coefficients.pressure), float32(brake*f.coefficients.pace)
	f.beginLeg()
	f.wakeAhead(wake)
}

// Substep advances the particles by one substep, and pushes the bodies in their way.
func (f *Solver) Substep() {
	if !f.solving {
		f.noteStarts() // not in Begin, as contacts may have woken more bodies since
	}
	f.solving = true
	if f.leftInLeg == 0 {
		f.endLeg()
		f.beginLeg()
		f.noteStarts()
	}
	f.left, f.leftInLeg = f.left-1, f.leftInLeg-1
	f.eachWalled(f.locateWalls)
	if f.legBegins {
		f.eachWalled(f.noteCover)
	}
	f.each(f.tasks.weigh)
	f.each(f.tasks.push)
	f.meetWalls()
	f.each(f.tasks.advance)
	f.legBegins = false
}

// End finishes the step, once the bodies have moved. It keeps awake those that were
// touched, and reports whether any particle has a lifetime.
func (f *Solver) End(wake func(body int32)) (mortal bool) {
	f.solving = false
	for body := range f.Awake.All() {
		if !f.state.Bodies[body].Moved { // a character has woken it since the solve
			f.starts[body] = f.pose(body)
		}
	}
	f.endLeg()
	for i := range f.walls {
		if w := &f.walls[i]; w.touched && f.state.Bodies[w.body].Type == state.Dynamic {
			wake(w.body)
		}
	}
	return f.mortal
}

// beginLeg reads the particles from the state, and finds what each may meet.
func (f *Solver) beginLeg() {
	f.legBegins = true
	f.leftInLeg = min(f.left, legSubsteps)
	f.leg = float32(f.h * float32(f.leftInLeg))
	// Nothing can be woken once the solver runs, so the first search looks a whole step ahead.
	f.ahead = f.leg
	if !f.solving {
		f.ahead = float32(f.h * float32(f.left))
	}
	f.sort()
	f.noteTravel(f.expectedTravel)
	f.each(f.tasks.search)
	f.listWalls()
}

// endLeg writes the particles back.
func (f *Solver) endLeg() {
	f.noteTravel(f.actualTravel)
	f.each(f.tasks.store)
}

func (f *Solver) each(task workers.Task) {
	f.workers.Run((len(f.slots)+blockSize-1)/blockSize, blockGrain, task)
}

// places returns the places of some blocks.
func (f *Solver) places(lo, hi int) (first, end int) {
	return lo * blockSize, min(hi*blockSize, len(f.slots))
}

func (f *Solver) search(lo, hi int) {
	for block := lo; block < hi; block++ {
		f.findNeighbours(block)
		f.findWalls(block)
	}
}

func (f *Solver) store(lo, hi int) {
	for block := lo; block < hi; block++ {
		f.guard(block)
		for place, end := f.places(block, block+1); place < end; place++ {
			p := &f.state.Particles[f.slots[place]]
			p.Position, p.Velocity, p.MeanPressure = f.at[place], f.velocity(place), f.squeeze[place]
		}
	}
}
