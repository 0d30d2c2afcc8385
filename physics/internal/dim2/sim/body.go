package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls that make, place and end bodies.
var (
	CreateBody  = declare[CreateBodyArgs](10, "CreateBody")
	DestroyBody = declare[DestroyBodyArgs](11, "DestroyBody")
	SetPose     = declare[PoseArgs](12, "SetPose").Setting("position", "angle").Deriving((*PoseArgs).deriveAngle)
)

// OnBody is the first argument of a call on a body.
type OnBody struct {
	Body pool.ID `ref:"body"`
}

func (c *OnBody) check(s *Sim) error {
	if b := pool.Find(s.Bodies, c.Body); b != nil && b.Character {
		return fault.New(fault.ErrInvalid, "body %d is a character's: change it through the character", c.Body.Index)
	}
	return engine.CheckLive(s.Bodies, c.Body, "body")
}

func (c *OnBody) checkDynamic(s *Sim) error {
	if b := pool.Find(s.Bodies, c.Body); b != nil && b.Type != state.Dynamic {
		return fault.New(fault.ErrInvalid, "body %d is not dynamic", c.Body.Index)
	}
	return c.check(s)
}

// CreateBodyArgs are the arguments of [CreateBody].
type CreateBodyArgs struct {
	ID       pool.ID  `ref:"body"`
	Position geom.Pos `range:"finite" unit:"m"`
	Angle    float32  `range:"finite" unit:"rad"`
	Velocity geom.Vec `range:"speed" unit:"m/s"`
	Spin     float32  `range:"speed" unit:"rad/s"`
	state.BodySettings
	Asleep bool
	_      [7]uint8
}

func (c *CreateBodyArgs) check(s *Sim) error {
	return engine.CheckCreate(s.Bodies, &s.FreeBodies.Row, c.ID, "Bodies")
}

func (c *CreateBodyArgs) apply(s *Sim) {
	b := state.Body{Position: c.Position, Rotation: geom.RotOf(c.Angle), Velocity: c.Velocity, Spin: c.Spin, BodySettings: c.BodySettings}
	if c.Type == state.Dynamic {
		b.Mass = bareMass
	}
	constrain(&b)
	b.Asleep = c.Asleep && b.Awake() && !b.NoSleep && !s.World.Row.NoSleep && b.Velocity == geom.Vec{} && b.Spin == 0
	s.addBody(b)
}

func (s *Sim) addBody(b state.Body) int32 {
	i := pool.Add(&s.Bodies, &s.FreeBodies.Row, b)
	s.adoptBody(i)
	s.setAwake(i, b.Awake())
	return i
}

// DestroyBodyArgs are the arguments of [DestroyBody].
type DestroyBodyArgs struct {
	Body pool.ID `ref:"body"`
}

func (c *DestroyBodyArgs) check(s *Sim) error { return engine.CheckLive(s.Bodies, c.Body, "body") }

func (c *DestroyBodyArgs) apply(s *Sim) { s.removeBody(c.Body.Index) }

func (s *Sim) removeBody(body int32) {
	for j := range s.jointsOf.At(body) {
		s.doomed.Add(j)
	}
	s.drainDoomed(s.removeJoint)
	for shape := range s.shapesOf.Of(body) {
		s.removeShape(shape)
	}
	for i := range s.Chains {
		if chain := &s.Chains[i]; chain.Live() && chain.Body == body {
			pool.Remove(s.Chains, &s.FreeChains.Row, int32(i))
		}
	}
	if s.Bodies[body].Character {
		pool.Remove(s.Characters, &s.FreeCharacters.Row, s.CharacterOf(body))
	}
	s.commitTrees()
	s.setAwake(body, false)
	s.locked.Remove(body)
	pool.Remove(s.Bodies, &s.FreeBodies.Row, body)
}

func (s *Sim) drainDoomed(remove func(int32)) {
	for i := range s.doomed.All() {
		remove(i)
	}
	s.doomed.Clear()
}

// PoseArgs are the arguments of [SetPose].
type PoseArgs struct {
	OnBody
	Position geom.Pos `range:"finite" unit:"m"`
	Angle    float32  `range:"finite" unit:"rad"`
	_        uint32
}

func (c *PoseArgs) deriveAngle(s *Sim) { c.Angle = s.Bodies[c.Body.Index].Rotation.Angle() }

func (c *PoseArgs) apply(s *Sim) { s.teleport(c.Body.Index, c.Position, geom.RotOf(c.Angle)) }

func (s *Sim) teleport(body int32, position geom.Pos, rotation geom.Rot) {
	s.wakeAround(body)
	b := &s.Bodies[body]
	b.Position, b.Rotation = position, rotation
	s.adoptBody(body)
	// Where it is put, it is on its way through nothing.
	s.doomContacts(body, func(c, _ int32) bool { return s.contacts.passing.Has(c) })
	s.drainDoomed(s.removeContact)
	for shape := range s.shapesOf.Of(body) {
		s.placeShape(shape)
	}
	s.commitTrees()
	s.wakeNear(body)
	for i := range s.Characters {
		c := &s.Characters[i]
		if ground := pool.Find(s.Shapes, c.Ground); c.Live() && (c.Body == body || ground != nil && ground.Body == body) {
			c.Support = state.Support{}
		}
	}
}

// extent is the size of a body's shapes, about its center of mass.
type extent struct {
	core, outer float32 // the farthest point of any core, and of any surface
	thinnest    float32 // the least inradius
	// room is how far the body can surely move with all its shapes in their boxes.
	room float32
}

func (e *extent) include(h *collide.Convex) {
	e.core, e.outer, e.thinnest = max(e.core, h.MaxExtent), max(e.outer, h.MaxExtent+h.Radius), min(e.thinnest, h.Inradius)
}

// adoptBody derives a body's scratch from its state and its shapes' hulls.
func (s *Sim) adoptBody(i int32) {
	b := &s.Bodies[i]
	frame := lanes.SolverBody{Center: b.WorldCenter(), Rotation: b.Rotation}
	if b.Mass > 0 {
		frame.InvMass = 1 / b.Mass
	}
	if b.Inertia > 0 && !b.FixedRotation {
		frame.InvInertia = 1 / b.Inertia
	}
	s.env.SolverBodies[i] = frame
	free := geom.Vec{X: 1, Y: 1}
	if b.LockX {
		free.X = 0
	}
	if b.LockY {
		free.Y = 0
	}
	s.env.AxisMasks[i].Linear = free
	if s.locked.Has(i) != (b.LockX || b.LockY) {
		s.locked.Put(i, b.LockX || b.LockY)
	}
	s.extents[i] = extent{thinnest: limit.LocalLength}
	if b.Type == state.Static {
		s.env.Velocities[i], s.env.DeltaPositions[i], s.env.DeltaRotations[i] = lanes.Velocity{}, lanes.DeltaPosition{}, lanes.DeltaRotation{Rotation: geom.NoRot()}
		return
	}
	for shape := range s.shapesOf.Of(i) {
		s.extents[i].include(&s.hulls[shape])
	}
}

func (s *Sim) setAwake(body int32, awake bool) {
	s.awake.Put(body, awake)
	if !awake {
		s.stopped.Add(body)
	}
	s.changed.Bodies = true
}

func saturate(v geom.Vec, bound float32) geom.Vec {
	return geom.Vec{X: geom.Clamp(v.X, -bound, bound), Y: geom.Clamp(v.Y, -bound, bound)}
}
