// Package sim is a running world: its state, the scratch that is derived from
// it, the calls that change it, and the step.
//
// Scratch is kept up to date as the state changes, and rebuilt by a restore. Its
// order depends on history, so whatever reaches the state goes in slot order.
package sim

import (
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/audit"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/fluid"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/solver"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tree"
)

// Sim is one world.
type Sim struct {
	engine.Core

	// State may be read by anyone, and is changed only by calls. A restore
	// replaces it.
	*state.State
	spare   *state.State // where a snapshot is checked before it lands
	auditor *audit.Auditor

	env     lanes.Env
	solver  *solver.Solver
	workers *workers.Pool
	fluid   *fluid.Solver

	hulls      []collide.Convex   // by shape
	extents    []extent           // by body
	shapesOf   constraint.Members // bodies and their shapes
	contactsOf constraint.Edges   // contacts between shapes
	jointsOf   constraint.Edges   // joints between bodies
	palette    constraint.ColorMasks

	awake, awakeJoints bitset.Set
	locked             bitset.Set // the bodies that have an axis locked
	stopped            bitset.Set // holds every body that the last step moved and the next may not
	brittle            bitset.Set // the joints that can break
	sensors            bitset.Set // the shapes that are sensors
	motors             bitset.Set // the joints whose motor is on and has a speed
	contacts           contactSets
	changed            solver.Changes // since the last step

	broad    broadPhase
	islands  islands
	outcomes []outcome  // by batch of bodies
	doomed   bitset.Set // what a destroy takes with it, in slot order

	soaked bitset.Set // the bodies in one volume
	fast   bitset.Set // the bodies that may have crossed a sensor in this step

	flow  func() // a substep of the water
	tasks struct{ searchMoving, searchCharacters, searchStatic, collide, finish, follow workers.Task }
	dt    float32 // of the running step

	Timings Timings
	Pieces  []pool.ID // of the last Shatter
}

// New returns an empty world.
func New(spec *engine.Spec, c state.Capacity, workerCount int) *Sim {
	return newWithWorkers(spec, c, workers.New(workerCount))
}

func newWithWorkers(spec *engine.Spec, c state.Capacity, team *workers.Pool) *Sim {
	bodies, shapes, contacts, joints := int(c.Bodies), int(c.Shapes), int(c.Contacts), int(c.Joints)
	s := &Sim{
		State:   state.New(c),
		spare:   state.New(c),
		auditor: audit.New(bodies, shapes, contacts),
		workers: team,
		env: lanes.Env{
			SolverBodies:    make([]lanes.SolverBody, bodies),
			Velocities:      make([]lanes.Velocity, bodies),
			DeltaPositions:  make([]lanes.DeltaPosition, bodies),
			DeltaRotations:  make([]lanes.DeltaRotation, bodies),
			AxisMasks:       make([]lanes.AxisMask, bodies),
			ContactInfos:    make([]lanes.ContactInfo, contacts),
			ManifoldBatches: make([]lanes.ManifoldBatch, 0, contacts/lanes.Width+1),
		},
		hulls:      make([]collide.Convex, shapes),
		extents:    make([]extent, bodies),
		shapesOf:   constraint.NewMembers(bodies, shapes),
		contactsOf: constraint.NewEdges(shapes, contacts),
		jointsOf:   constraint.NewEdges(bodies, joints),
		palette:    make(constraint.ColorMasks, bodies),
		awake:      bitset.New(bodies),
		locked:     bitset.New(bodies), stopped: bitset.New(bodies), brittle: bitset.New(joints),
		awakeJoints: bitset.New(joints),
		motors:      bitset.New(joints),
		fast:        bitset.New(bodies),
		sensors:     bitset.New(shapes),
		contacts:    newContactSets(contacts),
		broad: broadPhase{
			static: tree.New(shapes, shapes), moving: tree.New(shapes, shapes), characters: tree.New(shapes, int(c.Characters)),
			unpaired: bitset.New(shapes), partners: bitset.New(shapes), pairs: make([]uint64, contacts),
		},
		islands: newIslands(bodies),
		soaked:  bitset.New(bodies),
		doomed:  bitset.New(max(contacts, joints)),
	}
	s.solver = solver.New(&s.env, s.workers, c)
	s.outcomes = make([]outcome, cap(s.env.BodyBatches))
	s.tasks.searchMoving, s.tasks.searchCharacters, s.tasks.searchStatic = s.searchMoving, s.searchCharacters, s.searchStatic
	s.tasks.collide, s.tasks.finish, s.tasks.follow = s.collideBatches, s.finishBatches, s.followHinges
	s.fluid = fluid.New(int(c.Particles), bodies, s.workers, fluid.Colliders{
		Env: &s.env, Convexes: s.hulls, Awake: &s.awake, Trees: s.broad.trees(),
		Extent: func(body int32) (outer, thinnest float32) { return s.extents[body].outer, s.extents[body].thinnest },
	})
	s.flow = s.flowWater
	s.bindState()
	s.Init(spec, s)
	return s
}

// Of returns the simulation inside a public 2D world.
func Of(w engine.World) *Sim { return engine.CoreOf(w).Simulation.(*Sim) }

// bindState points the kernels at the state's tables.
func (s *Sim) bindState() {
	s.env.Bodies = s.Bodies[:cap(s.Bodies)]
	s.env.Contacts = s.Contacts[:cap(s.Contacts)]
	s.env.Joints = s.Joints[:cap(s.Joints)]
}

// Close ends the workers.
func (s *Sim) Close() { s.workers.Close() }

// Memory returns about how many bytes a world with these capacities reserves.
func Memory(capacities schema.Capacities) int64 {
	c := schema.CapacitiesAs[state.Capacity](capacities)
	const (
		perBody    = unsafe.Sizeof(lanes.BodyBatch{})/lanes.Width + 276
		perShape   = unsafe.Sizeof(collide.Convex{}) + 244
		perContact = unsafe.Sizeof(lanes.ContactBatch{})/lanes.Width + 140
		perJoint   = unsafe.Sizeof(lanes.PointConstraintBatch{})/lanes.Width + 64
	)
	return 2*state.Model.MaxBytes(capacities) + int64(c.Bodies)*int64(perBody) + int64(c.Shapes)*int64(perShape) +
		int64(c.Contacts)*int64(perContact) + int64(c.Joints)*int64(perJoint) + int64(c.Particles)*fluid.BytesPerParticle
}

// Counts is how many of each thing a world holds.
type Counts struct{ Awake, Contacts, Touching int }

// Counts returns the counts that the state's tables do not show.
func (s *Sim) Counts() Counts {
	return Counts{s.awake.Len(), len(s.Contacts) - s.contacts.free.Len(), s.contacts.touching.Len()}
}
