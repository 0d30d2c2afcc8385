// Package sim is a running 2D world. It puts the stages of package stage together over one state, and
// is the only way to change that state: by a step, by a restore, or by a call.
//
//   - step.go runs the stages in order, and restore.go has them follow a restore.
//   - The files call_*.go declare the calls. Each is a struct of arguments with a check and an apply.
//   - The files edit_*.go hold the changes that span several stages, which calls share.
package sim

import (
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/audit"
	"github.com/retrace/retrace/physics/internal/dim2/character"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/fluid"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/solver"
	"github.com/retrace/retrace/physics/internal/dim2/stage"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Sim is one world.
type Sim struct {
	engine.Core

	// State may be read by anyone, and is changed only by calls. A restore swaps its contents with
	// those of spare, so the stages may keep the pointer but none to a table's rows.
	*state.State
	spare   *state.State // where a snapshot is read and checked
	auditor *audit.Auditor
	workers *workers.Pool
	env     *lanes.Env // the arrays that the stages share with the kernels

	// Each stage refers only to those above it.
	shapeCache *stage.ShapeCache
	bodyCache  *stage.BodyCache
	coloring   *stage.Coloring
	jointSet   *stage.JointSet
	contactSet *stage.ContactSet
	broadPhase *stage.BroadPhase

	Queries   *stage.Queries
	events    *stage.Events
	islands   *stage.Islands
	touches   *stage.Touches
	forces    *stage.Forces
	oneWay    *stage.OneWay
	rebuilder *stage.Rebuilder

	particles   *stage.Particles
	pairFinder  *stage.PairFinder
	narrowPhase *stage.NarrowPhase
	wind        *stage.Wind
	Buoyancy    *stage.Buoyancy
	dynamics    *stage.Dynamics
	continuous  *stage.Continuous
	finalizer   *stage.Finalizer
	sensors     *stage.Sensors
	mover       *character.Mover

	// tasks holds methods that are bound once, since binding one allocates.
	tasks struct {
		substepParticles func()
		drag             kernel.Func
	}

	Timings Timings
	Pieces  []pool.ID // the bodies that the last Shatter made
}

// New returns an empty world.
func New(spec *engine.Spec, capacity state.Capacity, workerCount int) *Sim {
	return newWithWorkers(spec, capacity, workers.New(workerCount))
}

func newWithWorkers(spec *engine.Spec, capacity state.Capacity, team *workers.Pool) *Sim {
	st := state.New(capacity)
	env := stage.NewEnv(st)
	s := &Sim{
		State:   st,
		spare:   state.New(capacity),
		auditor: audit.New(int(capacity.Bodies), int(capacity.Shapes), int(capacity.Contacts)),
		workers: team,
		env:     env,
	}

	s.shapeCache = stage.NewShapeCache(st, env)
	s.bodyCache = stage.NewBodyCache(st, env, s.shapeCache)
	s.coloring = stage.NewColoring(st)
	s.jointSet = stage.NewJointSet(st, s.bodyCache, s.coloring)
	s.contactSet = stage.NewContactSet(st, env, s.shapeCache, s.bodyCache, s.coloring)
	s.broadPhase = stage.NewBroadPhase(st, s.shapeCache)

	s.Queries = stage.NewQueries(st, env, s.shapeCache, s.jointSet, s.contactSet, s.broadPhase)
	s.events = stage.NewEvents(st, s.Queries)
	s.islands = stage.NewIslands(st, env, s.shapeCache, s.bodyCache, s.jointSet, s.contactSet, s.Queries)
	s.touches = stage.NewTouches(st, env, s.contactSet, s.events, s.islands)
	s.forces = stage.NewForces(st, env, s.shapeCache, s.Queries, s.islands)
	s.oneWay = stage.NewOneWay(st, env, s.shapeCache, s.contactSet)
	s.rebuilder = stage.NewRebuilder(st, s.shapeCache, s.bodyCache, s.jointSet, s.contactSet, s.broadPhase, s.islands)

	s.particles = stage.NewParticles(st, env, team, s.shapeCache, s.bodyCache, s.broadPhase, s.islands)
	s.pairFinder = stage.NewPairFinder(st, team, s.jointSet, s.contactSet, s.broadPhase)
	s.narrowPhase = stage.NewNarrowPhase(st, env, team, s.shapeCache, s.bodyCache, s.contactSet, s.touches, s.oneWay)
	s.wind = stage.NewWind(st, s.shapeCache, s.bodyCache)
	s.Buoyancy = stage.NewBuoyancy(st, env, s.shapeCache, s.bodyCache, s.broadPhase, s.islands)
	s.dynamics = stage.NewDynamics(st, env, team, s.bodyCache, s.jointSet, s.contactSet)
	s.continuous = stage.NewContinuous(st, env, s.shapeCache, s.bodyCache, s.jointSet, s.broadPhase, s.Queries, s.oneWay)
	s.finalizer = stage.NewFinalizer(st, env, team, s.bodyCache, s.broadPhase, s.islands, s.continuous)
	s.sensors = stage.NewSensors(st, env, s.shapeCache, s.bodyCache, s.jointSet, s.contactSet, s.broadPhase, s.touches)
	s.mover = character.NewMover(st, s.shapeCache, s.bodyCache, s.jointSet, s.broadPhase, s.Queries, s.forces)

	s.tasks.substepParticles = s.substepParticles
	s.tasks.drag = s.Buoyancy.Substep
	s.Init(spec, s, team)
	return s
}

// Of returns the simulation inside a public 2D world.
func Of(w engine.World) *Sim { return engine.CoreOf(w).Simulation.(*Sim) }

// Close ends the workers.
func (s *Sim) Close() { s.workers.Close() }

// Memory returns about how many bytes a world with these capacities reserves: two states, and the scratch.
func Memory(capacities schema.Capacities) int64 {
	// Each plain number is the rest of the scratch of one object. A test holds the sum to what is allocated.
	const (
		perBody    = int64(unsafe.Sizeof(lanes.BodyBatch{})/lanes.Width + 284)
		perShape   = int64(unsafe.Sizeof(collide.Convex{}) + 244)
		perContact = int64(unsafe.Sizeof(lanes.ContactBatch{})/lanes.Width + 156)
		perJoint   = 80
	)
	c := schema.CapacitiesAs[state.Capacity](capacities)
	return 2*state.Model.MaxBytes(capacities) +
		int64(c.Bodies)*perBody +
		int64(c.Shapes)*perShape +
		int64(c.Contacts)*perContact +
		int64(c.Joints)*perJoint + solver.JointBytes(int64(c.Joints)) +
		int64(c.Characters)*character.ScratchBytes +
		int64(c.Particles)*fluid.BytesPerParticle
}

// Counts is how many bodies are awake, how many contacts there are, and how many of those touch
// or overlap a sensor.
type Counts struct{ Awake, Contacts, Touching int }

// Counts returns the counts that the state's tables do not show.
func (s *Sim) Counts() Counts {
	return Counts{Awake: s.bodyCache.AwakeCount(), Contacts: s.contactSet.Count(), Touching: s.contactSet.BegunCount()}
}
