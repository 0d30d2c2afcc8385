package softbody

import (
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/dim3/softkernel"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
)

// Bodies returns the bodies that the soft bodies may push or be pushed by. They must be solved in one group.
func (s *Solver) Bodies() *bitset.Set { return &s.coupled }

// BeginSubstep notes how the bodies move before a substep of the rigid solver changes that.
func (s *Solver) BeginSubstep() {
	for i := range s.proxies {
		s.proxies[i].begin(s)
	}
}

// Solve takes the soft bodies through one substep of the rigid solver, once that has applied its forces and its warm
// start. It leaves each body that it has pushed with the mean of its velocities, for the rigid solver to move it by.
func (s *Solver) Solve() {
	for i := range s.proxies {
		s.proxies[i].aim(s)
	}
	for range s.inner {
		s.substep()
	}
	for i := range s.proxies {
		s.proxies[i].giveMeanVelocity(s)
	}
}

// Relax gives each body that has been pushed its last velocity, once the rigid solver has moved it.
func (s *Solver) Relax() {
	for i := range s.proxies {
		s.proxies[i].giveLastVelocity(s)
	}
}

// substep takes one soft substep.
func (s *Solver) substep() {
	for i := range s.proxies {
		s.proxies[i].accelerate()
	}
	s.search()
	s.shareBodies(s.tasks.solveShapes)
	for _, b := range s.active {
		s.solveTouches(b)
		s.solveProbes(b, true)
	}
	s.solveLinks()
	s.shareBodies(s.tasks.finishSubstep)
	for i := range s.proxies {
		s.proxies[i].advance(s.h)
	}
	s.done++
}

// solveShape moves a soft body's particles by their velocities, and then solves its own constraints.
func (s *Solver) solveShape(b *body) {
	kernels := softkernel.Fastest()
	b.Run(kernels.Predict, 0, len(b.Env.Particles), kernelGrain)
	b.Run(kernels.SolveTethers, 0, len(b.Env.Tethers), kernelGrain)
	if b.row.Bending > 0 {
		b.solveColors(kernels.SolveHinges, b.mesh.HingeColors, b.bending, s.turnOfHinges(b))
	}
	b.solveColors(kernels.SolveEdges, b.mesh.ShearColors, b.shear, always)
	b.solveColors(kernels.SolveEdges, b.mesh.EdgeColors, b.stretch, always)
	b.solveColors(kernels.SolveTetrahedra, b.mesh.VolumeColors, b.stretch, always)
	if b.isInflated() {
		b.solvePressure(s.h)
	}
}

// turn says which colors a substep solves: every so many, from a first one.
type turn struct{ first, every int }

var always = turn{every: 1}

// turnOfHinges has the colors of weak hinges take turns, so that each is solved once in a substep of the rigid solver,
// with all the force of that. Those of most cloth are so weak, and would otherwise take half of the time. Stronger ones
// would make it tremble.
func (s *Solver) turnOfHinges(b *body) turn {
	const leastWeakness = 16
	if b.bending <= float32(leastWeakness*float32(s.inner)*b.mesh.HingeFirmness) {
		return always
	}
	return turn{first: int(s.done % s.inner), every: int(s.inner)}
}

func (b *body) solveColors(kernel softkernel.Func, colors softmesh.Colors, softness float32, t turn) {
	b.Env.Softness = softness / float32(t.every)
	for i := 1 + t.first; i < len(colors); i += t.every {
		b.Run(kernel, int(colors[i-1]), int(colors[i]-colors[i-1]), kernelGrain)
	}
}

// finishSubstep keeps a soft body out of what it cannot push, and updates its velocities.
func (s *Solver) finishSubstep(b *body) {
	s.solveProbes(b, false)
	b.Env.CourseTime = float32(float32(s.done+1-b.searchedAt)*s.h) + b.Env.Lookahead
	b.Run(softkernel.Fastest().UpdateVelocities, 0, len(b.Env.Particles), kernelGrain)
	mayTouch := len(b.neighbors) > 0 || b.row.SelfCollision || b.island.next != nil
	if !mayTouch {
		return
	}
	for i := range b.Env.Particles {
		batch := &b.Env.Particles[i]
		lanes := len(b.Env.Points) - i*len(batch.Particle)
		if uint32(batch.Strayed)&(1<<min(lanes, len(batch.Particle))-1) != 0 {
			b.mustSearch = true
			return
		}
	}
}
