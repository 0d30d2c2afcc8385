package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/collide"
	"github.com/retrace/retrace/physics/internal/lanes"
	"github.com/retrace/retrace/physics/internal/limit"
	"github.com/retrace/retrace/physics/internal/pool"
	"github.com/retrace/retrace/physics/internal/state"
)

// The calls that make, place and end bodies.
var (
	CreateBody  = declare[CreateBodyArgs](10, "CreateBody")
	DestroyBody = declare[DestroyBodyArgs](11, "DestroyBody")
	SetPose     = declare[PoseArgs](12, "SetPose")
)

// OnBody is the first argument of a call on a body.
type OnBody struct{ Body pool.ID }

func (c *OnBody) check(s *Sim) error { return live(s.Bodies, c.Body, "body") }

// CreateBodyArgs are the arguments of [CreateBody].
type CreateBodyArgs struct {
	ID             pool.ID
	UserData       uint64
	Position       geom.Pos       `range:"finite" unit:"m"`
	Angle          float32        `range:"finite" unit:"rad"`
	Velocity       geom.Vec       `range:"speed" unit:"m/s"`
	Spin           float32        `range:"speed" unit:"rad/s"`
	LinearDamping  float32        `range:"rate" unit:"1/s"`
	AngularDamping float32        `range:"rate" unit:"1/s"`
	GravityScale   float32        `range:"gravityScale"`
	Type           state.BodyType `max:"2"`
	Asleep         bool
	Bullet         bool
	FixedRotation  bool
}

func (c *CreateBodyArgs) check(s *Sim) error {
	return fresh(s.Bodies, &s.FreeBodies.Row, c.ID, "Bodies")
}

func (c *CreateBodyArgs) apply(s *Sim) {
	b := state.Body{
		Type: c.Type, Position: c.Position, Rotation: geom.RotOf(c.Angle),
		LinearDamping: c.LinearDamping, AngularDamping: c.AngularDamping, GravityScale: c.GravityScale,
		Bullet: c.Bullet, FixedRotation: c.FixedRotation, UserData: c.UserData,
	}
	if c.Type == state.Dynamic {
		b.Mass = bareMass
	}
	if c.Type != state.Static {
		if b.Velocity = c.Velocity; !c.FixedRotation {
			b.Spin = c.Spin
		}
		b.Asleep = c.Asleep && !s.World.Row.NoSleep && b.Velocity == geom.Vec{} && b.Spin == 0
	}
	s.adoptBody(pool.Add(&s.Bodies, &s.FreeBodies.Row, b))
	s.setAwake(c.ID.Index, b.Awake())
}

// DestroyBodyArgs are the arguments of [DestroyBody].
type DestroyBodyArgs struct{ OnBody }

func (c *DestroyBodyArgs) apply(s *Sim) {
	body := c.Body.Index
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
	s.broad.refit()
	s.setAwake(body, false)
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

func (c *PoseArgs) apply(s *Sim) {
	body := c.Body.Index
	s.wake(body)
	s.eachNeighbour(body, s.wakeLater)
	s.spreadWaking()
	b := &s.Bodies[body]
	b.Position, b.Rotation = c.Position, geom.RotOf(c.Angle)
	s.adoptBody(body)
	for shape := range s.shapesOf.Of(body) {
		s.placeShape(shape)
	}
	s.broad.refit()
}

// extent is the size of a body's shapes, about its centre of mass.
type extent struct {
	core, outer float32 // the farthest point of any core, and of any surface
	thinnest    float32 // the least inradius
	// room is how far the body can surely move with all its shapes in their boxes.
	room float32
}

func (e *extent) include(h *collide.Hull) {
	e.core, e.outer, e.thinnest = max(e.core, h.Reach), max(e.outer, h.Reach+h.Radius), min(e.thinnest, h.Inradius)
}

// adoptBody derives a body's scratch from its state and its shapes' hulls.
func (s *Sim) adoptBody(i int32) {
	b := &s.Bodies[i]
	frame := lanes.Frame{Center: b.WorldCenter(), Rotation: b.Rotation}
	if b.Mass > 0 {
		frame.InvMass = 1 / b.Mass
	}
	if b.Inertia > 0 {
		frame.InvInertia = 1 / b.Inertia
	}
	s.env.Frames[i] = frame
	s.extents[i] = extent{thinnest: limit.LocalLength}
	if b.Type == state.Static {
		s.env.Motions[i], s.env.Shifts[i], s.env.Turns[i] = lanes.Motion{}, lanes.Shift{}, lanes.Turn{By: geom.NoRot()}
		return
	}
	for shape := range s.shapesOf.Of(i) {
		s.extents[i].include(&s.hulls[shape])
	}
}

func (s *Sim) setAwake(body int32, awake bool) {
	s.awake.Put(body, awake)
	s.changed.Bodies = true
}

// bareMass is what a dynamic body weighs when its shapes weigh nothing.
const bareMass = 1

// reshaped brings a body up to date after it has gained or lost shapes.
func (s *Sim) reshaped(i int32) {
	b := &s.Bodies[i]
	if b.Type == state.Static {
		s.broad.refit()
		return
	}
	was := b.Center
	if b.Type == state.Dynamic {
		s.weigh(i)
	}
	if b.Center != was {
		// The body moves as before, but its velocity is now that of another point.
		b.Velocity = saturate(b.Velocity.AddScaled(b.Rotation.Apply(b.Center.Sub(was)).Left(), b.Spin), limit.Speed)
		s.recenter(i)
	}
	s.adoptBody(i)
	s.broad.refit()
}

func (s *Sim) weigh(i int32) {
	var total collide.Mass
	for shape := range s.shapesOf.Of(i) {
		total = total.Add(collide.MassOf(&s.Shapes[shape].Geometry, s.Shapes[shape].Density))
	}
	b := &s.Bodies[i]
	b.Mass, b.Inertia, b.Center = bareMass, 0, geom.Vec{}
	if total.Mass > 0 {
		b.Mass = float32(max(limit.MinMass, min(total.Mass, limit.Mass)))
		if !b.FixedRotation {
			b.Inertia = float32(max(limit.MinInertia, min(total.Inertia, limit.Inertia)))
		}
		if center := saturate(total.Center.Sub(geom.Pos{}), limit.LocalLength); center.Len() > 1e-7 {
			b.Center = center
		}
	}
}

// recenter redoes all that is measured from a body's centre of mass.
func (s *Sim) recenter(body int32) {
	touched := false
	for shape := range s.shapesOf.Of(body) {
		s.setHull(shape)
		s.placeShape(shape)
		for c := range s.contactsOf.At(shape) {
			s.Contacts[c].Slack = 0
			s.link(c)
			touched = touched || s.contacts.bonded.Has(c)
		}
	}
	if touched {
		s.wake(body)
	}
}

func saturate(v geom.Vec, bound float32) geom.Vec {
	return geom.Vec{X: geom.Clamp(v.X, -bound, bound), Y: geom.Clamp(v.Y, -bound, bound)}
}
