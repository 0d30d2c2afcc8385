// Package sim is a running 3D world. It puts the stages of package stage together over one state, and
// is the only way to change that state: by a step, by a restore, or by a call.
//
//   - step.go runs the stages in order, and restore.go has them follow a restore.
//   - The files call_*.go declare the calls. Each is a struct of arguments with a check and an apply.
//   - The files edit_*.go hold the changes that span several stages, which calls share.
package sim

import (
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/audit"
	"github.com/retrace/retrace/physics/internal/dim3/character"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/fluid"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/softbody"
	"github.com/retrace/retrace/physics/internal/dim3/solver"
	"github.com/retrace/retrace/physics/internal/dim3/stage"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/vehicle"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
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
	vehicleSet *stage.VehicleSet
	broadPhase *stage.BroadPhase

	Queries   *stage.Queries
	events    *stage.Events
	islands   *stage.Islands
	touches   *stage.Touches
	forces    *stage.Forces
	rebuilder *stage.Rebuilder

	voxels     *stage.Voxels
	fragmenter fragmenter

	pairFinder  *stage.PairFinder
	narrowPhase *stage.NarrowPhase
	Buoyancy    *stage.Buoyancy
	wind        *stage.Wind
	vehicles    *stage.Vehicles
	SoftStage   *stage.SoftBodies
	dynamics    *stage.Dynamics
	continuous  *stage.Continuous
	finalizer   *stage.Finalizer
	mover       *character.Mover
	sensors     *stage.Sensors

	Timings Timings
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

	s.shapeCache = stage.NewShapeCache(st, env, s.Asset)
	s.bodyCache = stage.NewBodyCache(st, env, s.shapeCache)
	s.coloring = stage.NewColoring(st)
	s.jointSet = stage.NewJointSet(st, s.bodyCache, s.coloring)
	s.contactSet = stage.NewContactSet(st, env, s.shapeCache, s.bodyCache, s.coloring)
	s.vehicleSet = stage.NewVehicleSet(st)
	s.broadPhase = stage.NewBroadPhase(st, s.shapeCache)

	s.Queries = stage.NewQueries(st, env, s.shapeCache, s.jointSet, s.contactSet, s.broadPhase)
	s.events = stage.NewEvents(st, s.Queries)
	s.islands = stage.NewIslands(st, env, s.shapeCache, s.bodyCache, s.jointSet, s.contactSet, s.vehicleSet, s.Queries)
	s.touches = stage.NewTouches(st, env, s.contactSet, s.events, s.islands)
	s.forces = stage.NewForces(st, env, s.shapeCache, s.bodyCache, s.Queries, s.islands)
	s.rebuilder = stage.NewRebuilder(st, s.shapeCache, s.bodyCache, s.jointSet, s.contactSet, s.broadPhase, s.islands)

	s.voxels = stage.NewVoxels(st, s.shapeCache, s.contactSet, s.broadPhase, s.islands)
	s.fragmenter = fragmenter{splitter: voxel.NewSplitter(s.shapeCache.Voxels()), struck: bitset.New(int(capacity.Shapes))}
	s.auditor.ReserveChunks(capacity)

	s.pairFinder = stage.NewPairFinder(st, team, s.jointSet, s.contactSet, s.broadPhase)
	s.narrowPhase = stage.NewNarrowPhase(st, env, team, s.shapeCache, s.bodyCache, s.contactSet, s.touches)
	s.Buoyancy = stage.NewBuoyancy(st, env, s.shapeCache, s.bodyCache, s.broadPhase, s.islands)
	s.wind = stage.NewWind(st, s.shapeCache, s.bodyCache, s.Buoyancy)
	s.vehicles = stage.NewVehicles(st, team, s.shapeCache, s.bodyCache, s.jointSet, s.contactSet, s.vehicleSet, s.broadPhase, s.islands)
	s.dynamics = stage.NewDynamics(st, env, team, s.bodyCache, s.jointSet, s.contactSet, s.vehicles)
	s.SoftStage = stage.NewSoftBodies(st, env, team, s.shapeCache, s.bodyCache, s.Queries, s.islands)
	s.continuous = stage.NewContinuous(st, env, team, s.shapeCache, s.bodyCache, s.jointSet, s.contactSet, s.broadPhase, s.Queries, s.islands)
	s.finalizer = stage.NewFinalizer(st, env, team, s.bodyCache, s.broadPhase, s.islands)
	s.mover = character.NewMover(st, s.shapeCache, s.bodyCache, s.jointSet, s.Queries, s.forces, s.finalizer)
	s.sensors = stage.NewSensors(st, env, s.shapeCache, s.bodyCache, s.jointSet, s.contactSet, s.broadPhase, s.touches)

	s.auditor.Share(team)
	s.Init(spec, s, team)
	return s
}

// Of returns the simulation inside a public 3D world.
func Of(w engine.World) *Sim { return engine.CoreOf(w).Simulation.(*Sim) }

// Close ends the workers.
func (s *Sim) Close() { s.workers.Close() }

// Memory returns about how many bytes a world with these capacities reserves: two states, and the scratch.
func Memory(capacities schema.Capacities) int64 {
	// Each plain number is the rest of the scratch of one object. A test holds the sum to what is allocated.
	const (
		perGeometry = 16 // besides what the core counts
		perBody     = int64(unsafe.Sizeof(lanes.BodyBatch{})/lanes.Width + fluid.BodyBytes + 428)
		perShape    = int64(unsafe.Sizeof(collide.Shape{}) + 320)
		perContact  = int64(unsafe.Sizeof(lanes.ContactBatch{})/lanes.Width + 250)
		perJoint    = 600
	)
	c := schema.CapacitiesAs[state.Capacity](capacities)
	return 2*state.Model.MaxBytes(capacities) +
		softbody.Memory(c) +
		int64(c.Bodies)*perBody +
		int64(c.Shapes)*perShape +
		int64(c.Contacts)*perContact +
		int64(c.Characters)*character.ScratchBytes +
		int64(c.Geometries)*perGeometry +
		int64(c.Vehicles)*(vehicle.RigBytes+400) +
		int64(c.Chunks)*voxel.BytesPerChunk +
		int64(c.Joints)*perJoint + solver.JointBytes(int64(c.Joints))
}

// Counts is how many bodies are awake, how many contacts there are, and how many of those touch
// or overlap a sensor.
type Counts struct{ Awake, Contacts, Touching int }

// Counts returns the counts that the state's tables do not show.
func (s *Sim) Counts() Counts {
	return Counts{Awake: s.bodyCache.AwakeCount(), Contacts: s.contactSet.Count(), Touching: s.contactSet.BegunCount()}
}
