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
	// blockSize is how many consecutive places make a block, the unit of parallel work.
	blockSize = 64
	// blockGrain is how many blocks a worker takes at a time.
	blockGrain = 4
	// intervalSubsteps is the most substeps that share one search for neighbors and shapes.
	intervalSubsteps = 4
)

// Colliders is the world's scratch for its bodies and shapes, which the particles collide with.
type Colliders struct {
	Env      *lanes.Env
	Convexes []collide.Convex // by shape
	Awake    *bitset.Set      // of bodies
	Trees    [3]*tree.Tree    // of static shapes, and then two of shapes that move
	// Extent returns the distance from a body's center of mass to its farthest point, and the inradius of
	// its thinnest shape.
	Extent func(body int32) (outer, thinnest float32)
}

// Solver is the scratch of one world's particles. A step calls [Solver.Begin], then [Solver.Substep] in
// each of the rigid solver's substeps, and then [Solver.End].
type Solver struct {
	Colliders
	workers *workers.Pool
	tasks   tasks

	// These describe the running step.
	state        *state.State
	coefficients coefficients
	h            float32 // the substep, in seconds
	substepsLeft int
	// inSolve says that the bodies' motion so far is in the rigid solver's scratch, and not yet in the state.
	inSolve bool

	// These describe the running interval.
	intervalTime         float32 // in seconds
	intervalSubstepsLeft int
	intervalBegins       bool               // the running substep is its first
	lookAhead            float32            // how many seconds of motion the search for shapes covers
	searchRadius         float32            // for neighbors
	allKinds             state.ParticleKind // every behavior that some particle has
	anyLifetime          bool               // some particle has a lifetime
	sortedCount          int                // of the particles within maxCoordinate, which have the first places
	sorter               sorter

	// These are by place.
	slots          []int32
	kinds          []state.ParticleKind
	startPositions []geom.Pos // when the interval began
	positions      []geom.Pos
	arrays         lanes.ParticleArrays // what the kernels work on, the velocities included
	nextVelocities []geom.Vec           // what the running substep will end with
	meanPressures  []float32
	fluidities     []float32 // from 0 to 1: how fully the direction of its pressure is corrected
	boundaryTerms  []boundaryTerm
	rotations      []geom.Rot // of an elastic particle's ties
	nearShapes     [][maxContacts]nearShape
	contactCounts  []uint8 // how many of nearShapes are in use

	windows         []lanes.Window // on neighbors; see [Solver.windowsOf]
	contacts        []contact      // in the order of their places
	dynamicContacts []contactKey   // those with awake dynamic bodies, sorted by body

	reached bitset.Set // see [Solver.Reached]

	// These are by awake body.
	startPoses []geom.Pose // of its center of mass, when the interval began
	travels    []float32   // see [Solver.setTravels]
	maxTravel  float32
}

// tasks holds the methods that workers run on ranges of blocks. Binding a method allocates, so it is
// done once.
type tasks struct {
	findCells, load, search, findPressures, applyForces, advance, store workers.Task
}

// BytesPerParticle is about how much memory a [Solver] reserves for each particle.
const BytesPerParticle = int64(plainBytes + unsafe.Sizeof(lanes.Fabric{}) + unsafe.Sizeof(boundaryTerm{}) +
	maxWindows*unsafe.Sizeof(lanes.Window(0)) +
	maxContacts*(unsafe.Sizeof(nearShape{})+unsafe.Sizeof(contact{})+unsafe.Sizeof(contactKey(0))))

// plainBytes is a particle's share of the arrays of plain numbers and vectors.
const plainBytes = 144

// New returns a solver for up to so many particles and bodies.
func New(particles, bodies int, pool *workers.Pool, colliders Colliders) *Solver {
	f := &Solver{
		Colliders: colliders,
		workers:   pool,
		sorter:    newSorter(particles),

		slots:          make([]int32, particles),
		kinds:          make([]state.ParticleKind, particles),
		startPositions: make([]geom.Pos, particles),
		positions:      make([]geom.Pos, particles),
		arrays:         lanes.NewParticleArrays(particles),
		nextVelocities: make([]geom.Vec, particles),
		meanPressures:  make([]float32, particles),
		fluidities:     make([]float32, particles),
		boundaryTerms:  make([]boundaryTerm, particles),
		rotations:      make([]geom.Rot, particles),
		nearShapes:     make([][maxContacts]nearShape, particles),
		contactCounts:  make([]uint8, particles),

		windows:         make([]lanes.Window, particles*maxWindows),
		contacts:        make([]contact, 0, particles*maxContacts),
		dynamicContacts: make([]contactKey, 0, particles*maxContacts),

		reached:    bitset.New(bodies),
		startPoses: make([]geom.Pose, bodies),
		travels:    make([]float32, bodies),
	}
	f.tasks = tasks{
		findCells:     f.findCells,
		load:          f.load,
		search:        f.search,
		findPressures: f.findPressures,
		applyForces:   f.applyForces,
		advance:       f.advance,
		store:         f.store,
	}
	return f
}

// ParticleMass returns the mass of one particle, which is that of the square around it.
func ParticleMass(s *state.Fluid) float32 {
	return geom.Clamp(float32(4*s.Radius*s.Radius*s.Density), limit.MinMass, limit.Mass)
}

// Begin starts a step of so many substeps of h seconds. It wakes the bodies that particles are about to touch.
func (f *Solver) Begin(s *state.State, h float32, substeps int, wake func(body int32)) {
	f.state = s
	f.h = h
	f.substepsLeft = substeps
	f.inSolve = false

	c := &f.coefficients
	c.set(&s.Fluid.Row, s.World.Row.Gravity, h)
	f.arrays.Damping = c.damping
	f.arrays.MaxPush = float32(maxPushShare * c.pressure)
	f.arrays.MaxPushSlope = float32(maxPushSlope * c.timeScale)

	f.beginInterval()
	f.wakeBodiesAhead(wake)
}

// Reached returns the bodies that the substeps of the running step may read or push. It returns nil if
// they may reach any, which they can if the step has more than one interval.
func (f *Solver) Reached() *bitset.Set {
	if f.substepsLeft > intervalSubsteps {
		return nil
	}
	f.reached.Clear()
	for i := range f.contacts {
		f.reached.Add(f.contacts[i].body)
	}
	return &f.reached
}

// Substep advances the particles by one substep, and pushes the bodies in their way.
func (f *Solver) Substep() {
	if !f.inSolve {
		f.prepareBodies() // Begin is too early for this, since contacts may wake more bodies after it.
	}
	f.inSolve = true
	if f.intervalSubstepsLeft == 0 {
		f.endInterval()
		f.beginInterval()
		f.prepareBodies()
	}
	f.substepsLeft--
	f.intervalSubstepsLeft--

	f.forContactsOfEachParticle(f.updateContacts)
	if f.intervalBegins {
		f.forContactsOfEachParticle(f.setBoundaryTerm)
	}
	f.runOnBlocks(f.tasks.findPressures)
	f.runOnBlocks(f.tasks.applyForces)
	f.solveContacts()
	f.runOnBlocks(f.tasks.advance)
	f.intervalBegins = false
}

// End finishes the step, once the bodies have moved. It keeps awake those that were touched, and reports
// whether any particle has a lifetime.
func (f *Solver) End(wake func(body int32)) (anyLifetime bool) {
	f.inSolve = false
	for body := range f.Awake.All() {
		// An awake body that has not moved was woken after the solve, by a character.
		if !f.state.Bodies.At(body).Moved {
			f.startPoses[body] = f.pose(body)
		}
	}
	f.endInterval()
	for i := range f.contacts {
		c := &f.contacts[i]
		if c.touched && f.state.Bodies.At(c.body).Type == state.Dynamic {
			wake(c.body)
		}
	}
	return f.anyLifetime
}

// beginInterval reads the particles from the state, and finds what each may meet.
func (f *Solver) beginInterval() {
	f.intervalBegins = true
	f.intervalSubstepsLeft = min(f.substepsLeft, intervalSubsteps)
	f.intervalTime = float32(f.h * float32(f.intervalSubstepsLeft))
	f.lookAhead = f.intervalTime
	if !f.inSolve {
		// Nothing can be woken once the rigid solver runs, so the first search looks a whole step ahead.
		f.lookAhead = float32(f.h * float32(f.substepsLeft))
	}
	f.sortParticles()
	f.setTravels(f.expectedTravel)
	f.runOnBlocks(f.tasks.search)
	f.listContacts()
}

// endInterval writes the particles back to the state.
func (f *Solver) endInterval() {
	f.setTravels(f.actualTravel)
	f.runOnBlocks(f.tasks.store)
}

func (f *Solver) runOnBlocks(task workers.Task) {
	blocks := (len(f.slots) + blockSize - 1) / blockSize
	f.workers.Run(blocks, blockGrain, task)
}

// places returns the places of the blocks from lo up to hi.
func (f *Solver) places(lo, hi int) (first, end int) {
	return lo * blockSize, min(hi*blockSize, len(f.slots))
}

// particle returns the state's row for the particle at a place, to be read only.
func (f *Solver) particle(place int) *state.Particle { return f.state.Particles.At(f.slots[place]) }

// velocity returns the velocity that a particle had when the running substep began.
func (f *Solver) velocity(place int) geom.Vec {
	return geom.Vec{X: f.arrays.VX[place], Y: f.arrays.VY[place]}
}

func (f *Solver) search(lo, hi int) {
	for block := lo; block < hi; block++ {
		f.findNeighbors(block)
		f.findShapes(block)
	}
}

func (f *Solver) store(lo, hi int) {
	for block := lo; block < hi; block++ {
		f.preventTunneling(block)
		first, end := f.places(block, block+1)
		for place := first; place < end; place++ {
			p := f.state.Particles.Edit(f.slots[place])
			p.Position = f.positions[place]
			p.Velocity = f.velocity(place)
			p.MeanPressure = f.meanPressures[place]
		}
	}
}
