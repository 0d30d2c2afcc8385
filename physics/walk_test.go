package physics_test

import (
	"errors"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// A walk is a run of random calls from the whole API. Each frame's calls depend
// only on the seed, the step count and the state, so a walk can be taken up from
// any snapshot, and gives the same bits on every target.

type walkState struct {
	Frames int32
	Last   physics.BodyID
	Trail  [3]geom.Vec
	Odd    bool
}

var walkDef = physics.WorldDef{
	Gravity:   gravity,
	Particles: physics.ParticleSettings{Radius: 0.12},
	Capacity:  physics.Capacity{Bodies: 90, Shapes: 200, Joints: 30, Chains: 4, Particles: 160, Volumes: 3, GameBytes: 64},
}

type walker struct {
	lab
	seed uint64
	rand *rand.Rand
}

// newWalk builds a bowl for the walk's bodies to pile up in.
func newWalk(l lab, seed uint64) walker {
	_, err := l.CreateChain(l.add(physics.BodyDef{}, nil, physics.ShapeDef{}), physics.ChainDef{Loop: true, Points: []geom.Vec{
		{X: -7, Y: 1}, {X: -3}, {X: -1, Y: 0.3}, {X: 1, Y: 0.3}, {X: 3}, {X: 7, Y: 1}, {X: 7, Y: 14}, {X: -7, Y: 14},
	}})
	l.check(err)
	return walker{lab: l, seed: seed}
}

func (w walker) between(lo, hi float32) float32 {
	return lo + float32(float32(w.rand.Uint32()>>8)/(1<<24)*(hi-lo))
}
func (w walker) oneIn(n uint32) bool { return w.rand.Uint32()%n == 0 }
func (w walker) vec(size float32) geom.Vec {
	return geom.Vec{X: w.between(-size, size), Y: w.between(-size, size)}
}
func (w walker) place() geom.Pos { return geom.Pos{Y: 6}.Add(w.vec(5)) }

func pick[T comparable](w walker, all iter.Seq[T]) (id T) {
	if ids := slices.Collect(all); len(ids) > 0 {
		id = ids[w.rand.Uint32()%uint32(len(ids))]
	}
	return id
}

// bodyID picks any body but the bowl's.
func (w walker) bodyID() physics.BodyID {
	if id := pick(w, w.Bodies()); id.Index() > 0 {
		return id
	}
	return physics.BodyID{}
}
func (w walker) body() physics.Body   { return w.Body(w.bodyID()) }
func (w walker) joint() physics.Joint { return w.Joint(pick(w, w.Joints())) }

func (w walker) anyShape() physics.Shape      { return w.Shape(pick(w, w.Shapes())) }
func (w walker) character() physics.Character { return w.Character(pick(w, w.Characters())) }
func (w walker) particle() physics.Particle   { return w.Particle(pick(w, w.Particles())) }
func (w walker) volume() physics.Volume       { return w.Volume(pick(w, w.Volumes())) }

// drop describes particles that do not last, since bodies that they touch cannot sleep.
func (w walker) drop() physics.ParticleDef {
	return physics.ParticleDef{
		Kind: physics.ParticleKind(w.rand.Uint32() & w.rand.Uint32() % 32), Position: w.place(), Velocity: w.vec(9),
		Lifetime: w.between(0.3, 1.5), Filter: physics.Filter{Group: -int32(w.rand.Uint32() % 2)},
	}
}

func (w walker) spring() physics.Spring {
	return physics.Spring{Hertz: max(w.between(-3, 6), 0), DampingRatio: 0.5}
}

func (w walker) shape() geom.Shape {
	size, offset := w.between(0.1, 0.7), w.vec(0.3)
	switch w.rand.Uint32() % 8 {
	case 0, 1:
		return geom.Circle{Center: offset, Radius: size}
	case 2:
		return geom.Capsule{A: offset, B: w.vec(1), Radius: float32(size * 0.5)}
	case 3:
		return geom.Segment{A: offset, B: w.vec(2)}
	case 4:
		hull, _ := geom.Hull([]geom.Vec{w.vec(1), w.vec(1), w.vec(1), w.vec(1), w.vec(1), w.vec(1)})
		return hull
	case 5:
		return geom.Box(size, 0.2).At(offset, w.between(0, 3)).Rounded(0.1)
	}
	return geom.Box(size, w.between(0.1, 0.7))
}

func (w walker) addShape(body physics.BodyID) {
	def := physics.ShapeDef{Sensor: w.oneIn(12), UserData: w.rand.Uint64(), Friction: physics.Some(w.between(0, 1))}
	if w.oneIn(4) {
		def.Restitution, def.Density, def.Filter.Group = w.between(0, 1), physics.Some(w.between(0, 9)), -1
	}
	_, _ = w.CreateShape(body, w.shape(), def)
}

// move is one thing that a walk does. It may be refused, as for a stale id.
type move struct {
	method string
	weight uint32
	do     func(walker)
}

var moves = []move{
	{"World.CreateBody", 50, func(w walker) {
		def := physics.BodyDef{
			Type: physics.Dynamic, Position: w.place(), Angle: w.between(-4, 4), AngularDamping: w.between(0, 2),
			Bullet: w.oneIn(8), FixedRotation: w.oneIn(10), Asleep: w.oneIn(5),
		}
		if w.oneIn(8) {
			def.Type = physics.BodyType(w.rand.Uint32() % 2)
		}
		id, _ := w.CreateBody(def)
		w.addShape(id)
	}},
	{"World.CreateShape", 4, func(w walker) { w.addShape(w.bodyID()) }},
	{"World.CreateChain", 1, func(w walker) {
		_, _ = w.CreateChain(w.bodyID(), physics.ChainDef{Points: []geom.Vec{w.vec(2), w.vec(2), w.vec(2)}, Loop: w.oneIn(2)})
	}},
	{"World.CreateJoint", 14, func(w walker) {
		a, b, anchor, on := w.bodyID(), w.bodyID(), w.vec(1), w.oneIn(2)
		defs := []physics.JointDef{
			physics.RevoluteDef{A: a, B: b, AnchorA: anchor, CollideConnected: w.oneIn(2), Limit: on, Lower: -1, Upper: 2, Motor: w.oneIn(2), MaxTorque: 5},
			physics.DistanceDef{A: a, B: b, AnchorA: anchor, Limit: on, Upper: 4},
			physics.MouseDef{Body: a, Anchor: anchor, Target: w.place()},
			physics.PrismaticDef{A: a, B: b, Axis: anchor, Limit: on, Upper: 2, BreakForce: 400},
			physics.WheelDef{A: a, B: b, AnchorA: anchor, Spring: w.spring(), Motor: on, MaxTorque: 3},
			physics.WeldDef{A: a, B: b, AnchorB: anchor, AngularSpring: w.spring(), BreakTorque: 50},
			physics.MotorDef{A: a, B: b, Offset: anchor, MaxForce: 30, MaxTorque: 9},
			physics.FilterDef{A: a, B: b},
			physics.GearDef{A: a, B: b, Ratio: w.between(-3, 3)},
			physics.PulleyDef{A: a, B: b, GroundA: w.place(), GroundB: w.place(), Ratio: 2},
			physics.RatchetDef{A: a, B: b, Pitch: w.between(-1, 1)},
		}
		_, _ = w.CreateJoint(defs[w.rand.Uint32()%uint32(len(defs))])
	}},
	{"World.CreateCharacter", 2, func(w walker) { _, _ = w.CreateCharacter(physics.CharacterDef{Position: w.place()}) }},
	{"World.CreateParticle", 3, func(w walker) { _, _ = w.CreateParticle(w.drop()) }},
	{"World.FillParticles", 8, func(w walker) { _, _ = w.FillParticles(w.shape(), w.drop()) }},
	{"Particle.Destroy", 3, func(w walker) { w.particle().Destroy() }},
	{"Particle.SetVelocity", 1, func(w walker) { w.particle().SetVelocity(w.vec(90)) }},
	{"Particle.SetLifetime", 1, func(w walker) { w.particle().SetLifetime(w.between(0.1, 1)) }},
	{"Particle.SetUserData", 1, func(w walker) { w.particle().SetUserData(w.rand.Uint64()) }},
	{"World.CreateVolume", 2, func(w walker) {
		at := w.place()
		_, _ = w.CreateVolume(physics.VolumeDef{Bounds: geom.Bounds{Min: at, Max: at}.Grow(3), Density: physics.Some(max(w.between(-1, 3), 0))})
	}},
	{"Volume.Destroy", 1, func(w walker) { w.volume().Destroy() }},
	{"Volume.SetSurface", 1, func(w walker) { w.volume().SetSurface(w.place().Y) }},
	{"Volume.SetFlow", 1, func(w walker) { w.volume().SetFlow(w.vec(2)) }},
	{"Volume.SetUserData", 1, func(w walker) { w.volume().SetUserData(w.rand.Uint64()) }},
	{"World.Shatter", 1, func(w walker) { _, _ = w.Shatter(w.bodyID(), physics.ShatterDef{Speed: 1}) }},
	{"World.Explode", 1, func(w walker) {
		w.Explode(physics.ExplosionDef{Position: w.place(), Radius: 1, Falloff: 3, Impulse: 2})
	}},
	{"World.SetWind", 1, func(w walker) {
		w.SetWind(physics.Wind{Velocity: w.vec(5), Drag: max(w.between(-2, 1), 0), Gust: 0.5, GustHertz: 1})
	}},
	{"World.SetGameData", 1, func(w walker) { _ = w.SetGameData(append(w.GameData(nil), byte(w.rand.Uint32()))) }},
	{"Body.SetType", 2, func(w walker) { w.body().SetType(physics.BodyType(min(w.rand.Uint32()%5, 2))) }},
	{"Body.SetEnabled", 2, func(w walker) { w.body().SetEnabled(!w.oneIn(3)) }},
	{"Body.SetDamping", 1, func(w walker) { w.body().SetDamping(w.between(0, 2), w.between(0, 2)) }},
	{"Body.SetGravityScale", 1, func(w walker) { w.body().SetGravityScale(w.between(0, 2)) }},
	{"Body.SetBullet", 1, func(w walker) { w.body().SetBullet(w.oneIn(2)) }},
	{"Body.SetFixedRotation", 1, func(w walker) { w.body().SetFixedRotation(w.oneIn(2)) }},
	{"Body.SetLocks", 1, func(w walker) { w.body().SetLocks(w.oneIn(3), w.oneIn(3)) }},
	{"Body.SetNoSleep", 1, func(w walker) { w.body().SetNoSleep(w.oneIn(4)) }},
	{"Body.SetDominance", 1, func(w walker) { w.body().SetDominance(uint8(w.rand.Uint32() % 3)) }},
	{"Body.SetUserData", 1, func(w walker) { w.body().SetUserData(w.rand.Uint64()) }},
	{"Body.SetMassData", 1, func(w walker) {
		w.body().SetMassData(physics.MassData{Mass: w.between(0.1, 3), Center: w.vec(0.3), Inertia: 1})
	}},
	{"Body.ResetMassData", 1, func(w walker) { w.body().ResetMassData() }},
	{"Body.DropThrough", 4, func(w walker) { w.body().DropThrough() }},
	{"Body.SetTargetPose", 1, func(w walker) { w.body().SetTargetPose(w.place(), w.between(-4, 4), 2) }},
	{"Shape.SetGeometry", 2, func(w walker) { w.anyShape().SetGeometry(w.shape()) }},
	{"Shape.SetDensity", 1, func(w walker) { w.anyShape().SetDensity(w.between(0, 3)) }},
	{"Shape.SetFriction", 1, func(w walker) { w.anyShape().SetFriction(w.between(0, 1)) }},
	{"Shape.SetRestitution", 1, func(w walker) { w.anyShape().SetRestitution(w.between(0, 1)) }},
	{"Shape.SetRollingResistance", 1, func(w walker) { w.anyShape().SetRollingResistance(w.between(0, 1)) }},
	{"Shape.SetConveyorSpeed", 1, func(w walker) { w.anyShape().SetConveyorSpeed(w.between(-2, 2)) }},
	{"Shape.SetFilter", 1, func(w walker) { w.anyShape().SetFilter(physics.Filter{Group: int32(w.rand.Uint32()%3) - 1}) }},
	{"Shape.SetSensor", 1, func(w walker) { w.anyShape().SetSensor(w.oneIn(3)) }},
	{"Shape.SetOneWay", 3, func(w walker) { w.anyShape().SetOneWay(!w.oneIn(4)) }},
	{"Shape.SetNoEvents", 1, func(w walker) { w.anyShape().SetNoEvents(w.oneIn(2)) }},
	{"Shape.SetUserData", 1, func(w walker) { w.anyShape().SetUserData(w.rand.Uint64()) }},
	{"Joint.SetAnchors", 1, func(w walker) { w.joint().SetAnchors(w.vec(1), w.vec(1)) }},
	{"Joint.SetReferenceAngle", 1, func(w walker) { w.joint().SetReferenceAngle(w.between(-4, 4)) }},
	{"Joint.SetLength", 1, func(w walker) { w.joint().SetLength(w.between(0, 9)) }},
	{"Joint.SetLimit", 1, func(w walker) { w.joint().SetLimit(w.oneIn(2), 0, w.between(0, 3)) }},
	{"Joint.SetMotor", 1, func(w walker) { w.joint().SetMotor(w.oneIn(2)) }},
	{"Joint.SetMaxForce", 1, func(w walker) { w.joint().SetMaxForce(w.between(0, 50)) }},
	{"Joint.SetMaxTorque", 1, func(w walker) { w.joint().SetMaxTorque(w.between(0, 9)) }},
	{"Joint.SetSpring", 1, func(w walker) { w.joint().SetSpring(w.spring()) }},
	{"Joint.SetAngularSpring", 1, func(w walker) { w.joint().SetAngularSpring(w.spring()) }},
	{"Joint.SetRatio", 1, func(w walker) { w.joint().SetRatio(w.between(-2, 2)) }},
	{"Joint.SetBreakLimits", 1, func(w walker) { w.joint().SetBreakLimits(w.between(0, 50), 0) }},
	{"Joint.SetCollideConnected", 1, func(w walker) { w.joint().SetCollideConnected(w.oneIn(2)) }},
	{"Joint.SetUserData", 1, func(w walker) { w.joint().SetUserData(w.rand.Uint64()) }},
	{"Character.SetVelocity", 5, func(w walker) { w.character().SetVelocity(w.vec(7)) }},
	{"Character.SetPosition", 1, func(w walker) { w.character().SetPosition(w.place()) }},
	{"Character.DropThrough", 1, func(w walker) { w.character().DropThrough() }},
	{"Character.Destroy", 1, func(w walker) { w.character().Destroy() }},
	{"Character.SetSettings", 1, func(w walker) {
		w.character().SetSettings(physics.CharacterSettings{MaxSlope: w.between(0, 1.5), StepHeight: 0.4, Mass: 1, PushForce: 40, GravityScale: 1})
	}},
	{"World.SetGravity", 1, func(w walker) { w.SetGravity(gravity.Add(w.vec(2))) }},
	{"World.SetNoSleep", 1, func(w walker) { w.SetNoSleep(w.oneIn(6)) }},
	{"Body.Destroy", 7, func(w walker) { w.body().Destroy() }},
	{"Body.SetPose", 2, func(w walker) { w.body().SetPose(w.place(), w.between(-4, 4)) }},
	{"Body.Wake", 1, func(w walker) { w.body().Wake() }},
	{"Body.SetVelocity", 2, func(w walker) { w.body().SetVelocity(w.vec(60)) }},
	{"Body.SetSpin", 1, func(w walker) { w.body().SetSpin(w.between(-30, 30)) }},
	{"Body.ApplyImpulse", 1, func(w walker) { w.body().ApplyImpulse(w.vec(3)) }},
	{"Body.ApplyImpulseAt", 1, func(w walker) { w.body().ApplyImpulseAt(w.vec(1), w.place()) }},
	{"Body.ApplyForce", 1, func(w walker) { w.body().ApplyForce(w.vec(50)) }},
	{"Body.ApplyForceAt", 1, func(w walker) { w.body().ApplyForceAt(w.vec(9), w.place()) }},
	{"Body.ApplyTorque", 1, func(w walker) { w.body().ApplyTorque(w.between(-9, 9)) }},
	{"Shape.Destroy", 2, func(w walker) { w.anyShape().Destroy() }},
	{"Chain.Destroy", 6, func(w walker) {
		if chain := w.anyShape().Chain(); chain.Index() > 0 {
			w.Chain(chain).Destroy()
		}
	}},
	{"Chain.SetUserData", 1, func(w walker) { w.Chain(w.anyShape().Chain()).SetUserData(w.rand.Uint64()) }},
	{"Joint.Destroy", 3, func(w walker) { w.joint().Destroy() }},
	{"Joint.SetTarget", 2, func(w walker) { w.joint().SetTarget(w.place()) }},
	{"Joint.SetMotorSpeed", 2, func(w walker) { w.joint().SetMotorSpeed(w.between(-5, 5)) }},
	{"Game.Set", 3, func(w walker) {
		game, err := physics.GameOf[walkState](w.World)
		w.check(err)
		state := game.Get()
		state.Frames++
		state.Last, state.Trail[state.Frames%3], state.Odd = w.bodyID(), w.vec(1), !state.Odd
		game.Set(state)
	}},
}

// calls makes a frame's calls. Busy spells alternate with quiet ones, in which things
// fall asleep.
func (w *walker) calls() {
	w.rand = rand.New(rand.NewPCG(w.seed, w.StepCount()))
	if w.StepCount()%200 < 80 {
		w.makeMoves(5)
	}
}

func (w walker) makeMoves(count int) {
	var total uint32
	for _, m := range moves {
		total += m.weight
	}
	for range count {
		lot := w.rand.Uint32() % total
		for _, m := range moves {
			if lot < m.weight {
				m.do(w)
				break
			}
			lot -= m.weight
		}
	}
}

func (w walker) frame() {
	w.calls()
	w.step()
}

func (w walker) step() {
	step, substeps := float32(dt), 4
	if w.oneIn(40) {
		step, substeps = w.between(0.001, 0.05), 1+int(w.rand.Uint32()%6)
	}
	if err := w.Step(step, substeps); !errors.Is(err, physics.ErrCapacity) {
		w.check(err)
	}
}

func (w walker) frames(n int) {
	for range n {
		w.frame()
	}
}
