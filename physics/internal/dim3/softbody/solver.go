package softbody

import (
	"cmp"
	"unsafe"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// Vec is a direction, or a place relative to a soft body's origin.
type Vec = geom3d.Vec

// A world has room for so many probes, and so many shapes near soft bodies, for each of two capacities.
const (
	probesPerParticle, probesPerSoftBody       = 4, 256
	neighborsPerParticle, neighborsPerSoftBody = 1, 32
)

// minSharedParticles is the fewest particles of several soft bodies that are worth sharing among workers.
const minSharedParticles = 512

// Solver holds the scratch of a world's soft bodies.
type Solver struct {
	state      *state.State
	env        *lanes.Env
	workers    *workers.Pool
	velocityOf func(body int32) Vec // as the step begins

	bodies []body  // by slot
	active []*body // those of the running step, in slot order

	// Each active soft body has a part of each of these.
	points, starts []softlanes.Point
	notes          []note
	near           []uint16
	boxes          []box
	touches        []touchList
	batches        []softlanes.ParticleBatch
	tetherBatches  []softlanes.TetherBatch
	probes         []probe
	neighbors      []neighbor

	tethers tetherCache
	links   []link

	proxies []proxy
	proxyOf []int32    // by body, if it is in coupled
	coupled bitset.Set // the bodies that have proxies

	clock
	neighborsNeeded int // if there was too little room for them
	tasks           struct{ refit, search, solveShapes, finishSubstep workers.Task }
}

// clock is how the running step is divided.
type clock struct {
	dt, h       float32 // the step and the soft substep, in seconds
	inner       int32   // soft substeps in a substep of the rigid solver
	total, done int32   // soft substeps in the step
}

// left returns how much of the step has still to be taken, in seconds.
func (c *clock) left() float32 { return float32(float32(c.total-c.done) * c.h) }

// body is a soft body in the running step.
type body struct {
	// The runner's Env has its particles and its constraints.
	constraint.Runner[softlanes.Env]
	loop      loop
	state     *state.State
	slot      int32
	row       *state.SoftBody
	mesh      *softmesh.Mesh
	origin    geom3d.Pos
	isCompact bool // all its particles are well within range of that

	invMass                 float32 // of a particle of the mean mass
	stretch, shear, bending float32 // the softness of each kind of constraint

	notes     []note
	near      []uint16 // the particles that the running search looks at
	boxes     []box    // by node of the mesh's tree
	touches   []touchList
	probes    []probe
	neighbors []neighbor

	// The soft bodies of an island may touch each other. They are a list in slot order.
	island, next, last *body

	margin       float32 // how far a particle may leave its course
	searchedAt   int32   // the soft substep before which it last searched
	mustSearch   bool
	hasTouches   bool
	hasPaths     bool // the cache of tethers has them
	probesNeeded int  // if there was too little room for them

	// These are the arguments of the loops that workers share, each of which is set just before its loop.
	damping damping
	wind    windDrag
	fit     fit
	search  shapeSearch
	contact contact
}

// note is what the solver keeps of a particle besides its motion.
type note struct {
	holder int32 // the body that a pin or an anchor holds it to, theWorld or nobody
	link   int32 // the first anchor that holds it with no limit, plus 1, or 0
	// These are its gap from the neighbor with the number seenBy − 1. Between searches, normal is free for any sum.
	seenBy        int32
	gap, leastGap float32 // now, and along its course
	normal        Vec
}

// The holders that are no bodies.
const (
	theWorld = -1
	nobody   = -2
)

// Memory returns about how many bytes [New] reserves.
func Memory(c state.Capacity) int64 {
	const (
		perBatch    = int64(unsafe.Sizeof(softlanes.ParticleBatch{}) + unsafe.Sizeof(softlanes.TetherBatch{}))
		perNeighbor = int64(unsafe.Sizeof(neighbor{}))
		perProbe    = int64(unsafe.Sizeof(probe{}))
		own         = int64(2*unsafe.Sizeof(softlanes.Point{}) + unsafe.Sizeof(note{}) + unsafe.Sizeof(uint16(0)) + unsafe.Sizeof(box{}) + unsafe.Sizeof(touchList{}))
		perParticle = own + tetherBytes + perBatch/softlanes.Width + probesPerParticle*perProbe + neighborsPerParticle*perNeighbor
		perSoftBody = int64(unsafe.Sizeof(body{})) + perBatch + probesPerSoftBody*perProbe + neighborsPerSoftBody*perNeighbor
	)
	if c.SoftBodies == 0 {
		return 0
	}
	arrays := int64(c.Particles)*perParticle + int64(c.SoftBodies)*perSoftBody +
		int64(c.Anchors)*int64(unsafe.Sizeof(link{})) + int64(c.Bodies)*int64(unsafe.Sizeof(proxy{})+16)
	return arrays + arrays/16 // for the small lists, and what the allocator rounds up
}

// New returns the solver of a world. It reserves nothing if that has no room for a soft body.
func New(st *state.State, env *lanes.Env, team *workers.Pool, velocityOf func(body int32) Vec) *Solver {
	s := &Solver{state: st, env: env, workers: team, velocityOf: velocityOf, coupled: bitset.New(0)}
	softBodies, particles := int(st.Capacity.SoftBodies), int(st.Capacity.Particles)
	if softBodies == 0 {
		return s
	}
	s.bodies = make([]body, softBodies)
	for slot := range s.bodies {
		s.bodies[slot].init(team)
	}
	s.active = make([]*body, 0, softBodies)

	s.points = make([]softlanes.Point, particles)
	s.starts = make([]softlanes.Point, particles)
	s.notes = make([]note, particles)
	s.near = make([]uint16, particles)
	s.boxes = make([]box, particles)
	s.touches = make([]touchList, particles)
	s.batches = make([]softlanes.ParticleBatch, 0, particles/softlanes.Width+softBodies)
	s.tetherBatches = make([]softlanes.TetherBatch, 0, cap(s.batches))
	s.probes = make([]probe, probesPerParticle*particles+probesPerSoftBody*softBodies)
	s.neighbors = make([]neighbor, 0, neighborsPerParticle*particles+neighborsPerSoftBody*softBodies)
	s.tethers = newTetherCache(particles, softBodies)
	s.links = make([]link, 0, st.Capacity.Anchors)

	s.proxies = make([]proxy, 0, st.Capacity.Bodies)
	s.proxyOf = make([]int32, st.Capacity.Bodies)
	s.coupled = bitset.New(int(st.Capacity.Bodies))

	s.tasks.refit = s.onEach(s.refitIfStale)
	s.tasks.search = s.onEach(s.searchIfStale)
	s.tasks.solveShapes = s.onEach(s.solveShape)
	s.tasks.finishSubstep = s.onEach(s.finishSubstep)
	return s
}

func (s *Solver) onEach(do func(*body)) workers.Task {
	return func(lo, hi int) {
		for _, b := range s.active[lo:hi] {
			do(b)
		}
	}
}

// shareBodies runs a task on the active soft bodies. If one has most of the particles, the workers share its loops instead.
func (s *Solver) shareBodies(task workers.Task) {
	var total, largest int32
	for _, b := range s.active {
		total += b.row.Count
		largest = max(largest, b.row.Count)
	}
	if total < minSharedParticles || 4*int64(largest) > 3*int64(total) {
		task(0, len(s.active))
		return
	}
	s.workers.Run(len(s.active), 1, task)
}

// Begin starts a step that has no soft bodies yet. [Solver.Add] follows for each, and then [Solver.Prepare].
func (s *Solver) Begin(dt float32, substeps int32) {
	inner := int32(cmp.Or(s.state.World.Row.SoftSubsteps, tuning.SoftSubsteps))
	s.clock = clock{dt: dt, h: dt / float32(substeps*inner), inner: inner, total: substeps * inner}
	s.active = s.active[:0]
	s.batches = s.batches[:0]
	s.tetherBatches = s.tetherBatches[:0]
	s.neighbors = s.neighbors[:0]
	s.links = s.links[:0]
	s.proxies = s.proxies[:0]
	s.coupled.Clear()
	s.neighborsNeeded = 0
}

// IsIdle reports whether the running step has no soft body.
func (s *Solver) IsIdle() bool { return len(s.active) == 0 }

// Prepare readies the soft bodies that have been added, and finds what they may touch.
func (s *Solver) Prepare() {
	s.linkAnchors()
	particles := 0
	for _, b := range s.active {
		s.tether(b)
		particles += int(b.row.Count)
	}
	s.tetherLinks()

	// The soft bodies that sleep lend their room.
	perParticle := (len(s.probes) - probesPerSoftBody*len(s.active)) / max(particles, 1)
	free := s.probes
	for _, b := range s.active {
		room := probesPerSoftBody + perParticle*int(b.row.Count)
		b.probes = free[:0:room]
		free = free[room:]
	}
	s.search()
}

// Overflow returns an ErrCapacity if the last step had too little room for the contacts of soft bodies.
func (s *Solver) Overflow() error {
	var particles, perParticle int64
	for _, b := range s.active {
		particles += int64(len(b.notes))
		perParticle = max(perParticle, int64(b.probesNeeded/len(b.notes)))
	}
	if perParticle == 0 && s.neighborsNeeded == 0 {
		return nil
	}
	have := int64(s.state.Capacity.Particles)
	need := max((perParticle+1)*particles/probesPerParticle+1, int64(s.neighborsNeeded/neighborsPerParticle), have+1)
	return &fault.Capacity{Name: "Capacity.Particles", Have: int(have), Need: int(min(need, 1<<30))}
}
