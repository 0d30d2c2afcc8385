package enginetest_test

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/workers"
)

// This file is a whole engine: spheres that fall in three dimensions and bounce on a floor.
// It shares no code with the 2D engine but the core, and nothing outside this package's tests
// knows of it. It has the four things that an engine needs: a state, calls, a simulation and a spec.
// A sphere may have dents, which are an asset: see dents_test.go.

// The state.

type material uint8

const (
	clay material = iota
	rubber
)

var vocabulary = &schema.Vocabulary{
	Ranges: limit.Ranges(),
	Enums:  map[string]*schema.Enum{"material": {Names: []string{clay: "clay", rubber: "rubber"}}},
}

type vector struct{ X, Y, Z float32 }

type settings struct {
	Step    uint64
	Time    float64 `range:"finite" unit:"s"`
	Gravity float32 `range:"acceleration" unit:"m/s²"`
	_       uint32
}

type sphere struct {
	pool.Slot
	Position vector   `range:"reach" unit:"m"`
	Velocity vector   `range:"speed" unit:"m/s"`
	Radius   float32  `range:"radius" unit:"m"`
	Bounces  uint16   `max:"9999"`
	Material material `enum:"material" name:"madeOf"`
	_        uint8
	Dents    asset.Digest
}

type landing struct {
	Sphere pool.ID `ref:"sphere"`
}

type capacity struct {
	Spheres, Landings, Geometries, GameBytes, GameNames int32 `range:"index"`
}

type state struct {
	World       schema.Single[settings]      `part:"world"`
	FreeSpheres schema.Single[pool.FreeList] `part:"bodies"`
	Spheres     schema.Table[sphere]         `kind:"sphere" part:"bodies" rows:"Spheres"`
	Landings    schema.Table[landing]        `kind:"landing" part:"contacts" rows:"Landings" events:"yes"`
	asset.Assets
	gameblock.Block

	stores schema.Stores
}

var model = schema.ModelOf[state, capacity](vocabulary)

func newState(c schema.Capacities) *state {
	s := &state{}
	s.stores = schema.Allocate(model, s, c)
	return s
}

func (s *state) Stores() *schema.Stores   { return &s.stores }
func (s *state) Clock() (uint64, float64) { return s.World.Row.Step, s.World.Row.Time }

// audit verifies what the ranges of single fields cannot.
func (s *state) audit(assets *asset.Set) error {
	if err := pool.Check(s.Spheres.Rows, &s.FreeSpheres.Row); err != nil {
		return fault.Malformed("Spheres", err)
	}
	return assets.CheckUsers(func(yield func(asset.Digest) bool) {
		for i := range s.Spheres.Rows {
			if !yield(s.Spheres.Rows[i].Dents) {
				return
			}
		}
	})
}

// The calls.

var (
	calls = engine.NewCallSet(vocabulary)

	setGravity    = engine.Declare(calls, 10, "SetGravity", (*gravityArgs).check, (*gravityArgs).apply, engine.Setting("gravity"))
	createSphere  = engine.Declare(calls, 11, "CreateSphere", (*createArgs).check, (*createArgs).apply, engine.WithAsset())
	destroySphere = engine.Declare(calls, 12, "DestroySphere", (*onSphere).check, (*onSphere).destroy)
	setVelocity   = engine.Declare(calls, 13, "SetVelocity", (*velocityArgs).check, (*velocityArgs).apply, engine.Setting("velocity"))
	setDents      = engine.Declare(calls, 14, "SetDents", (*dentsArgs).check, (*dentsArgs).apply, engine.WithAsset(), engine.Setting("dents"))
)

type gravityArgs struct {
	Gravity float32 `range:"acceleration" unit:"m/s²"`
}

func (*gravityArgs) check(*simulation) error { return nil }
func (a *gravityArgs) apply(s *simulation)   { s.World.Row.Gravity = a.Gravity }

type createArgs struct {
	ID       pool.ID  `ref:"sphere"`
	Position vector   `range:"reach" unit:"m"`
	Radius   float32  `range:"radius" unit:"m"`
	Material material `enum:"material" name:"madeOf"`
	_        [7]uint8
	Dents    asset.Digest
}

func (a *createArgs) check(s *simulation) error {
	return fault.Worst(engine.CheckCreate(s.Spheres.Rows, &s.FreeSpheres.Row, a.ID, "Spheres"), s.CheckAssetRoom(a.Dents, asset.Digest{}))
}

func (a *createArgs) apply(s *simulation) {
	pool.Add(&s.Spheres, &s.FreeSpheres.Row, sphere{Position: a.Position, Radius: a.Radius, Material: a.Material, Dents: a.Dents})
	s.UseAsset(a.Dents)
	s.findDents(a.ID.Index)
}

type onSphere struct {
	Sphere pool.ID `ref:"sphere"`
}

func (a *onSphere) check(s *simulation) error {
	return engine.CheckLive(s.Spheres.Rows, a.Sphere, "sphere")
}
func (a *onSphere) destroy(s *simulation) {
	s.ReleaseAsset(s.Spheres.At(a.Sphere.Index).Dents)
	pool.Remove(&s.Spheres, &s.FreeSpheres.Row, a.Sphere.Index)
	s.findDents(a.Sphere.Index)
}

type dentsArgs struct {
	onSphere
	Dents asset.Digest
}

func (a *dentsArgs) check(s *simulation) error {
	if err := a.onSphere.check(s); err != nil {
		return err
	}
	return s.CheckAssetRoom(a.Dents, s.Spheres.At(a.Sphere.Index).Dents)
}

func (a *dentsArgs) apply(s *simulation) {
	b := s.Spheres.Edit(a.Sphere.Index)
	s.ReleaseAsset(b.Dents)
	b.Dents = a.Dents
	s.UseAsset(b.Dents)
	s.findDents(a.Sphere.Index)
}

type velocityArgs struct {
	onSphere
	Velocity vector `range:"speed" unit:"m/s"`
}

func (a *velocityArgs) apply(s *simulation) { s.Spheres.Edit(a.Sphere.Index).Velocity = a.Velocity }

// The simulation.

type simulation struct {
	engine.Core
	*state
	staged  *state
	workers *workers.Pool
	fall    workers.Task

	dents []*dents // by sphere; scratch that lasts from step to step

	// These are scratch: each step writes them before it reads them.
	dt       float32
	landed   []bool // by sphere
	landings int    // that the step had, with or without room
}

func newSimulation(spec *engine.Spec, c schema.Capacities, team *workers.Pool) *simulation {
	s := &simulation{state: newState(c), staged: newState(c), workers: team}
	s.landed = make([]bool, cap(s.Spheres.Rows))
	s.dents = make([]*dents, cap(s.Spheres.Rows))
	s.fall = s.fallSome
	s.Init(spec, s, team)
	return s
}

func (s *simulation) Advance(dt float32, _ int32) {
	s.World.Row.Step++
	s.World.Row.Time += float64(dt)
	s.dt = dt
	s.workers.Run(s.Spheres.Len(), 64, s.fall)

	s.Landings.Truncate(0)
	s.landings = 0
	for i, landed := range s.landed[:s.Spheres.Len()] {
		if !landed {
			continue
		}
		s.landings++
		if s.landings <= cap(s.Landings.Rows) {
			s.Landings.Add(landing{Sphere: pool.IDAt(s.Spheres.Rows, int32(i))})
		}
	}
}

func (s *simulation) fallSome(lo, hi int) {
	integrate := func(x *float32, rate, bound float32) { *x = max(-bound, min(*x+float32(rate*s.dt), bound)) }
	for i := lo; i < hi; i++ {
		b := s.Spheres.Edit(int32(i))
		s.landed[i] = false
		if !b.Live() {
			continue
		}
		integrate(&b.Velocity.Y, s.World.Row.Gravity, limit.Speed)
		integrate(&b.Position.X, b.Velocity.X, limit.Reach)
		integrate(&b.Position.Y, b.Velocity.Y, limit.Reach)
		integrate(&b.Position.Z, b.Velocity.Z, limit.Reach)
		if b.Position.Y >= b.Radius {
			continue
		}
		s.landed[i] = b.Velocity.Y < -1
		b.Position.Y = b.Radius
		if s.landed[i] && b.Material == rubber {
			b.Velocity.Y = float32(-0.8 * b.Velocity.Y)
			if d := s.dents[i]; d != nil {
				b.Velocity.X = d.kicks[int(b.Bounces)%len(d.kicks)]
			}
			b.Bounces = min(b.Bounces+1, 9999)
		} else {
			b.Velocity.Y = 0
		}
	}
}

func (s *simulation) Overflow() error {
	if s.landings <= cap(s.Landings.Rows) {
		return nil
	}
	return &fault.Capacity{Name: "Capacity.Landings", Have: cap(s.Landings.Rows), Need: s.landings}
}

func (s *simulation) Staging() (*schema.Stores, *gameblock.Block) {
	return &s.staged.stores, &s.staged.Block
}

func (s *simulation) CheckStaged() error    { return s.staged.audit(s.StagedAssets()) }
func (s *simulation) CheckStructure() error { return s.audit(s.PresentAssets()) }
func (s *simulation) Close()                { s.workers.Close() }

// The toy rebuilds all its scratch. A real engine would rebuild only that of the rows which it is told of.
func (s *simulation) FollowRows(_, _ int, _, _ []byte) bool { return true }

func (s *simulation) DropScratch(_, _ int, _, _ []byte) {}

func (s *simulation) RebuildScratch() {
	clear(s.dents)
	for i := range int32(s.Spheres.Len()) {
		s.findDents(i)
	}
}

func (s *simulation) findDents(index int32) {
	s.dents[index], _ = s.Asset(s.Spheres.At(index).Dents).(*dents)
}

func (s *simulation) Trial(reusable engine.Simulation) engine.Simulation {
	if reusable != nil {
		return reusable
	}
	return newSimulation(s.Spec, s.Capacities(), s.workers)
}

// The spec, and the world as a game would see it.

var spheresSpec = engine.NewSpec(engine.Definition{
	Name:         "spheres",
	Magic:        "RTRS",
	Container:    2,
	Version:      snapshot.Version{Format: 1, Revision: 1},
	Model:        model,
	Calls:        calls,
	StepCapacity: "Landings",
	ReadAsset:    readDents,
	Memory:       func(c schema.Capacities) int64 { return 3 * model.MaxBytes(c) },
	NewWorld: func(spec *engine.Spec, c schema.Capacities, workerCount int) engine.World {
		s := newSimulation(spec, c, workers.New(workerCount))
		return &world{Handle: engine.HandleOn(&s.Core), Core: &s.Core, sim: s}
	},
})

// world takes most of the methods of [physics.AnyWorld] from its core. A public engine would
// write them out, to document them and to hide the rest.
type world struct {
	engine.Handle
	*engine.Core
	sim *simulation
}

func (w *world) Engine() physics.Engine     { return w.Spec }
func (w *world) Close()                     { w.sim.Close() }
func (w *world) Hash() uint64               { return w.Core.Hash().Sum() }
func (w *world) GameData(dst []byte) []byte { return append(dst, w.sim.GameData.Rows...) }

func (w *world) HashParts() physics.HashParts {
	p := w.Core.Hash()
	return physics.HashParts{World: p[0], Bodies: p[1], Contacts: p[2], Joints: p[3], Particles: p[4], Volumes: p[5], Game: p[6]}
}

func (w *world) LastMisuse() error {
	_, last := w.Misuses()
	return last
}

func (w *world) drop(position vector, m material, dents asset.Asset) error {
	id := pool.Next(w.sim.Spheres.Rows, &w.sim.FreeSpheres.Row)
	return createSphere.DoWithAsset(w.sim, createArgs{ID: id, Position: position, Radius: 0.5, Material: m, Dents: digestOf(dents)}, dents)
}

func (w *world) dent(on onSphere, dents asset.Asset) error {
	return setDents.DoWithAsset(w.sim, dentsArgs{on, digestOf(dents)}, dents)
}
